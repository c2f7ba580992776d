import { go } from '../address.js';
import { post } from '../api.js';
import { AsOfField } from '../data/settings.js';
import { html } from '../html.js';
import { FormDialog } from '../ui/FormDialog.js';
import { today } from '../words.js';
import { MoreOptions, MorePatchFields, PatchFields, requestOf } from './runSettings.js';
import { TruthRule } from './TruthRule.js';

/** Grades the same answers in another way. @param {{run: Run}} props */
export function Regrade({ run }) {
  /** @param {Fields} values */
  async function regrade(values) {
    const again = await post(`/runs/${run.id}/regrade`, requestOf(values));
    go(`#/runs/${again.id}`);
  }
  return html`
    <${FormDialog} class="quiet" label="Grade these answers again" title="Grade again" submit="Start" onSubmit=${regrade}>
      <p>This makes a new run of the same answers, on the present data. No agent is asked.</p>
      <${TruthRule} run=${run} />
      <${PatchFields} run=${run} />
      <${AsOfField} placeholder=${today(run)} />
      <${MoreOptions}><${MorePatchFields} run=${run} /><//>
    <//>`;
}
