import { go, path } from '../address.js';
import { post } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Downloads } from '../ui/Downloads.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { tell } from '../ui/Toasts.js';
import { counted } from '../words.js';

/** The benchmark that an audit proposes. @param {{questions: Question[], dialect: string}} props */
export function Draft({ questions, dialect }) {
  const { agents, can } = useSession();
  const editable = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  /** @param {Fields} values */
  async function add({ agent }) {
    const { added, notes = [] } = await post(path`/agents/${agent}/benchmark/draft`, { questions, dialect });
    tell([`${counted(added, 'question')} added.`, ...notes].join(' '), 'info');
    go(path`#/agents/${agent}/benchmark/confirm`);
  }
  return html`
    <section class="card stack">
      <div>
        <h2>A draft benchmark</h2>
        <p class="muted">
          The most asked: ${counted(questions.length, 'question')}, each with its commonest query. That may be wrong, so each is
          unconfirmed until a person accepts it. In a file, empty its cell under unconfirmed.
        </p>
      </div>
      <div class="row end">
        <${Downloads} from="/audit/export" body=${{ questions }} />
        ${editable.length === 0 ? html`<a class="button" href="#/agents">Create an agent to add it to</a>` : html`
          <${FormDialog} class="primary" label="Add to a benchmark" title="Add the draft" submit="Add" onSubmit=${add}>
            <${Field} name="agent" label="To the benchmark of" choices=${editable}
              hint="Questions that it has stay as they are." />
          <//>`}
      </div>
    </section>`;
}
