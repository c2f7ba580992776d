// The controls that the forms which start a run share, and the request that they make.
import { AsOfField, DigitsField, ExtraColumnsField, IgnoreCase } from '../data/settings.js';
import { html } from '../html.js';
import { Field } from '../ui/Field.js';

/** @param {Fields} values */
export const requestOf = ({ variants, repeat, digits, ignore_case, ...rest }) => ({
  ...rest,
  variants: Number(variants ?? 0),
  ...(repeat && { repeat: Number(repeat) }),
  digits: Number(digits ?? 0),
  ignore_case: Boolean(ignore_case),
});

export const RunSettings = () => html`
  <div class="columns"><${AsOfField} /><${DigitsField} /><${ExtraColumnsField} /></div>
  <${IgnoreCase} />`;

/** @param {{model?: string, usual?: string}} props What empty fields mean. */
export const JudgeSettings = ({ model = 'The server’s', usual = 'assay’s own' }) => html`
  <${Field} name="model" label="The judge’s model, in agent mode" placeholder=${model} />
  <${Field} name="critic_prompt" label="Prompt for the judge" long placeholder=${usual} />`;

/** @param {{children: Children}} props */
export const MoreOptions = ({ children }) => html`
  <details>
    <summary class="small">More options</summary>
    <div class="stack">${children}</div>
  </details>`;
