import { go } from '../address.js';
import { post } from '../api.js';
import { AsOfField, DigitsField, ExtraColumnsField, IgnoreCase } from '../data/settings.js';
import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { ruleSets, today, variants } from '../words.js';

/** Grades the same SQL answers in another way. @param {{run: Run}} props */
export function Regrade({ run }) {
  /** @param {Fields} values */
  async function regrade({ rules, variants, as_of, digits, extra_columns, ignore_case }) {
    const changes = { rules, as_of, extra_columns, variants: Number(variants ?? 0), digits: Number(digits ?? 0), ignore_case: Boolean(ignore_case) };
    const again = await post(`/runs/${run.id}/regrade`, changes);
    go(`#/runs/${again.id}`);
  }
  const unchanged = ['', 'As in this run'];
  const otherRules = ruleSets.map(([name, title]) => [name || 'standard', title]);
  return html`
    <${FormDialog} class="quiet" label="Grade these answers again" title="Grade again" submit="Start" onSubmit=${regrade}>
      <p>This makes a new run of the same answers, on the present data. No agent is asked.</p>
      <div class="columns">
        <${Field} name="rules" label="Rules" choices=${[unchanged, ...otherRules]} />
        <${Field} name="variants" label="Lucky passes" choices=${[unchanged, ...variants.slice(1)]} />
      </div>
      <div class="columns">
        <${AsOfField} placeholder=${today(run)} />
        <${DigitsField} placeholder=${run.digits ?? 4} />
        <${ExtraColumnsField} usual="As in this run" />
      </div>
      ${!run.ignore_case && html`<${IgnoreCase} />`}
    <//>`;
}
