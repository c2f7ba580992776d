import { go, path } from '../address.js';
import { post } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { tell } from '../ui/Toasts.js';
import { counted } from '../words.js';

/**
 * Adds unconfirmed questions to a benchmark, and goes on to confirming them.
 * @param {{questions: Question[], dialect: string, agent?: string}} props agent is the one to offer first.
 */
export function AddDraft({ questions, dialect, agent: usual }) {
  const { agents, can } = useSession();
  const editable = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  /** @param {Fields} values */
  async function add({ agent }) {
    const { added, notes = [] } = await post(path`/agents/${agent}/benchmark/draft`, { questions, dialect });
    tell([`${counted(added, 'question')} added.`, ...notes].join(' '), 'info');
    go(path`#/agents/${agent}/benchmark/confirm`);
  }
  if (editable.length === 0) return html`<a class="button" href="#/agents">Create an agent to add it to</a>`;
  return html`
    <${FormDialog} class="primary" label="Add to a benchmark" title="Add the draft" submit="Add" onSubmit=${add}>
      <${Field} name="agent" label="To the benchmark of" choices=${editable} value=${usual}
        hint="Questions that it has stay as they are." />
    <//>`;
}
