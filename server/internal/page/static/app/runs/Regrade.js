import { go } from '../address.js';
import { post } from '../api.js';
import { AsOfField, DialectField, DigitsField, ExtraColumnsField, IgnoreCase } from '../data/settings.js';
import { html } from '../html.js';
import { choices } from '../options.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { ruleSets, today, variants } from '../words.js';
import { JudgeSettings, MoreOptions, requestOf } from './runSettings.js';
import { TruthRule } from './TruthRule.js';

const same = 'As in this run';

/** Grades the same answers in another way. @param {{run: Run}} props */
export function Regrade({ run }) {
  /** @param {Fields} values */
  async function regrade(values) {
    const again = await post(`/runs/${run.id}/regrade`, requestOf(values));
    go(`#/runs/${again.id}`);
  }
  const otherRules = ruleSets.map(([name, title]) => [name || 'standard', title]);
  return html`
    <${FormDialog} class="quiet" label="Grade these answers again" title="Grade again" submit="Start" onSubmit=${regrade}>
      <p>This makes a new run of the same answers, on the present data. No agent is asked.</p>
      <${TruthRule} run=${run} />
      <div class="columns">
        <${Field} name="rules" label="Rules" choices=${[['', same], ...otherRules]} />
        <${Field} name="variants" label="Lucky passes" choices=${[['', same], ...variants.slice(1)]} />
      </div>
      <div class="columns">
        <${AsOfField} placeholder=${today(run)} />
        <${DigitsField} placeholder=${run.digits ?? 4} />
        <${ExtraColumnsField} usual=${same} />
      </div>
      ${!run.ignore_case && html`<${IgnoreCase} />`}
      <${MoreOptions}>
        <div class="columns">
          <${Field} name="mode" label="Mode" choices=${[['', same], ...choices.mode]} />
          <${DialectField} name="dialect" usual=${same} />
        </div>
        <${JudgeSettings} model=${run.model} usual=${same} />
      <//>
    <//>`;
}
