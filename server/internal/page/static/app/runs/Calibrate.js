import { useState } from 'preact/hooks';
import { post } from '../api.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { useSession } from '../session.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';

/** The two steps to a calibrated judge: review a sample, then choose its thresholds. @param {{run: Run}} props */
export function Calibrate({ run }) {
  const { me } = useSession();
  const [report, setReport] = useState(/** @type {{message: string, calibration?: object} | undefined} */ (undefined));
  /** @param {Fields} values */
  async function calibrate({ runs, false_goods, false_bads }) {
    setReport(undefined);
    const bounds = { max_false_good: Number(false_goods) / 100, max_false_bad: Number(false_bads) / 100 };
    setReport(await post('/calibrations', { runs: runs?.match(/\d+/g)?.map(Number) ?? [], ...bounds }));
  }
  const percent = { type: 'number', min: 0.1, max: 50, step: 'any', required: true };
  return html`
    <a class="button quiet" href="#/runs/${run.id}/review?sample=50">Review a random sample</a>
    ${me.admin && html`
      <${FormDialog} class="quiet" label="Calibrate the judge" title="Calibrate the judge" submit="Calibrate" stay onSubmit=${calibrate}>
        <p>Labels and reviews choose how sure the model must be. That then holds for all new runs with this model and prompt.</p>
        <${Field} name="runs" label="Runs" value=${String(run.id)} hint="Their numbers, as in 3, 5, 8." required />
        <div class="columns">
          <${Field} name="false_goods" label="Bad answers that may pass, in %" value="3" ...${percent} />
          <${Field} name="false_bads" label="Good answers that may fail, in %" value="10" ...${percent} />
        </div>
        <div role="status">
          ${report && html`<p class="notice ${report.calibration ? 'good' : 'needs_review'}">${worded(report.message)}</p>`}
        </div>
      <//>`}`;
}
