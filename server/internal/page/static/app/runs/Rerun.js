import { go } from '../address.js';
import { post } from '../api.js';
import { AsOfField } from '../data/settings.js';
import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { stages, today } from '../words.js';
import { MoreOptions, MorePatchFields, PatchFields, requestOf } from './runSettings.js';
import { TruthRule } from './TruthRule.js';

/** @type {Choice[]} */
const subsets = [
  ['', 'All'], ['bad needs_review ungraded', 'Those that are not good'], ['bad', 'The bad'], ['needs_review', 'Those to review'],
];

/** @param {{run: Run}} props */
export function Rerun({ run }) {
  /** @param {Fields} values */
  async function rerun({ verdicts, ...settings }) {
    const again = await post(`/runs/${run.id}/rerun`, { ...requestOf(settings), verdicts: verdicts?.split(' ') });
    go(`#/runs/${again.id}`);
  }
  const ungraded = run.summary.pending ? [['ungraded', 'Those not graded']] : [];
  return html`
    <${FormDialog} label="Run again" title="Run again" submit="Start" onSubmit=${rerun}>
      <p>${run.agent ? 'The agent is asked again.' : 'The same answers are graded again, on the present data.'}</p>
      <${TruthRule} run=${run} />
      <div class="columns">
        <${Field} name="verdicts" label="Questions" choices=${[...subsets, ...ungraded]} />
        ${run.agent && html`<${Field} name="stage" label="Stage" value=${run.stage} choices=${stages} />`}
        <${AsOfField} placeholder=${run.as_of_given ? today(run) : 'Now'} />
      </div>
      <${MoreOptions}><${PatchFields} run=${run} /><${MorePatchFields} run=${run} /><//>
    <//>`;
}
