import { post } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Check } from '../ui/Check.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { tell } from '../ui/Toasts.js';

/** Keeps a result's answer, or an edit of it, in an agent's benchmark. @param {{run: Run, result: Result, children?: Children} & Record<string, unknown>} props */
export function GroundTruth({ run, result, children, ...rest }) {
  const { agents, can } = useSession();
  const keepers = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  if (!keepers.length) return null;
  const gaveOnlyRows = (result.actual_result && !result.actual_sql) || result.warnings.some(({ code }) => code === 'own_rows');
  /** @param {Fields} truth */
  async function keep(truth) {
    const { version } = await post(`/runs/${run.id}/results/${result.number}/ground-truth`, { ...truth, also: 'also' in truth });
    tell(`The ground truth is updated in version ${version} of ${truth.agent ?? run.agent}.`);
  }
  return html`
    <${FormDialog} label=${html`Update the ground truth${children}`} title="Update the ground truth" submit="Update" onSubmit=${keep} ...${rest}>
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
      <p class="small muted">
        Later runs of the benchmark and “Run again” are graded by it, whichever stage answers. This run keeps its verdict.
      </p>
    <//>`;
}
