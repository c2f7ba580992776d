import { useState } from 'preact/hooks';
import { go } from '../address.js';
import { post } from '../api.js';
import { ChangeTable } from '../benchmark/ChangeTable.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Check } from '../ui/Check.js';
import { Field } from '../ui/Field.js';
import { FormDialog, stayOpen } from '../ui/FormDialog.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { tell } from '../ui/Toasts.js';

/**
 * Whether a change does only what the result's page shows: it replaces the ground truth that the run had,
 * or adds a file's question for the first time.
 * @param {Outcome} preview @param {Run} run @param {Result} result
 */
function isAsShown({ changes = [] }, run, result) {
  const [{ kind, fields = [] } = { kind: 'changed' }, ...others] = changes;
  if (others.length) return false;
  if (kind === 'added') return !run.agent && !run.kept_in?.[result.id];
  return fields.every(({ name, before }) => before === String(Reflect.get(result, name) ?? ''));
}

/** Keeps a result's answer, or an edit of it, in an agent's benchmark. @param {{run: Run, result: Result, children?: Children} & Record<string, unknown>} props */
export function GroundTruth({ run, result, children, ...rest }) {
  const { agents, can } = useSession();
  const keepers = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  const [held, setHeld] = useState(/** @type {{truth: string, preview: Outcome} | null} */ (null));
  if (!keepers.length) {
    return html`
      <${FormDialog} label=${html`Update the ground truth${children}`} title="Update the ground truth" submit="Go to the agents"
        onSubmit=${() => go('#/agents')} ...${rest}>
        <p>This run came from a file, which assay never changes. Correct the question there, and grade the file again.</p>
        <p>To keep questions here and correct them as you review, they need the benchmark of an agent that you may edit.</p>
      <//>`;
  }
  const gaveOnlyRows = (result.actual_result && !result.actual_sql) || result.warnings.some(({ code }) => code === 'own_rows');
  /** Any other change is shown first, and made once it is sent again. @param {Fields} values */
  async function keep(values) {
    const address = `/runs/${run.id}/results/${result.number}/ground-truth`;
    const truth = { ...values, also: 'also' in values };
    const isApproved = held?.truth === JSON.stringify(truth);
    /** @type {Outcome} */
    const preview = isApproved ? held.preview : await post(`${address}?preview=true`, truth);
    if (!isApproved && !isAsShown(preview, run, result)) {
      setHeld({ truth: JSON.stringify(truth), preview });
      return stayOpen;
    }
    setHeld(null);
    const { version } = await post(`${address}?base_version=${preview.version}`, truth);
    return tell(`The ground truth is updated in version ${version} of ${values.agent ?? run.agent}.`);
  }
  return html`
    <${FormDialog} label=${html`Update the ground truth${children}`} title="Update the ground truth"
      submit=${held ? 'Make these changes' : 'Update'} onSubmit=${keep} onOpen=${() => setHeld(null)} ...${rest}>
      <p class="words">${result.question}</p>
      ${run.mode !== 'chat' ? html`<${Field} name="expected_answer" label="The right answer" value=${result.actual_answer} long required />` : html`
        ${gaveOnlyRows
          ? html`<p>The answer’s rows become the right ones.</p>`
          : html`<${SqlEditor} name="expected_sql" label="The right query"
              value=${result.actual_query ?? result.expected_sql} required />`}
        <${Check} name="also" label="Keep it as one more right answer, beside the present ones" />`}
      ${!run.agent && html`
        <${Field} name="agent" label="In the benchmark of" value=${run.kept_in?.[result.id]?.agent} choices=${keepers}
          hint="This run came from a file, which stays as it is: grading that file anew takes its old ground truth." />`}
      ${held && html`
        <p class="notice needs_review" role="status">Nothing is updated yet. This changes more than the result shows.</p>
        <${ChangeTable} changes=${held.preview.changes} />`}
      <p class="small muted">
        Later runs of the benchmark and “Run again” are graded by it, whichever stage answers. This run keeps its verdict.
      </p>
    <//>`;
}
