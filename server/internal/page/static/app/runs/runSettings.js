// The controls that the forms which start a run share, and the request that they make.
import { CatalogField } from '../data/CatalogField.js';
import { AsOfField, DialectField, DigitsField, ExtraColumnsField, ParametersField } from '../data/settings.js';
import { html } from '../html.js';
import { choices } from '../options.js';
import { Field } from '../ui/Field.js';
import { ruleSets, variants } from '../words.js';

/** An empty control is left out, and so its option is inherited. @param {Fields} values */
export const requestOf = ({ variants, repeat, digits, ignore_case, skip_fixes, ...rest }) => ({
  ...rest,
  ...(variants && { variants: Number(variants) }),
  ...(repeat && { repeat: Number(repeat) }),
  ...(digits && { digits: Number(digits) }),
  ...(ignore_case && { ignore_case: ignore_case === 'true' }),
  ...(skip_fixes && { skip_fixes: skip_fixes === 'true' }),
});

/** @param {{usual: string}} props What an empty field means. */
const CaseField = ({ usual }) => html`
  <${Field} name="ignore_case" label="Ignore case" hint="In text, as SQL Server does."
    choices=${[['', usual], ['true', 'Yes'], ['false', 'No']]} />`;

/** @param {{usual: string}} props What an empty field means. */
const FixesField = ({ usual }) => html`
  <${Field} name="skip_fixes" label="Skip fixes" hint="Do not look for the edits that mend a bad answer."
    choices=${[['', usual], ['true', 'Yes'], ['false', 'No']]} />`;

/** @param {{usual?: string}} props What an empty field means, if the run has an agent. */
export const RunSettings = ({ usual = 'No' }) => html`
  <div class="columns"><${AsOfField} /><${DigitsField} /><${ExtraColumnsField} usual="Bad, in chat mode" /></div>
  <div class="columns"><${CaseField} usual=${usual} /><${ParametersField} /><${FixesField} usual="No" /></div>`;

const same = 'As in this run';

/** The options of a run that is made from another, but for its clock. @param {{run: Run}} props */
export const PatchFields = ({ run }) => html`
  <div class="columns">
    <${Field} name="rules" label="Rules" choices=${[['', same], ...ruleSets.map(([name, title]) => [name || 'standard', title])]} />
    <${Field} name="variants" label="Lucky passes" choices=${[['', same], ...variants.slice(1)]} />
    <${FixesField} usual=${same} />
  </div>
  <div class="columns">
    <${DigitsField} placeholder=${run.digits} />
    <${ExtraColumnsField} usual=${same} />
    <${CaseField} usual=${same} />
  </div>`;

/** Those that are seldom changed. @param {{run: Run}} props */
export const MorePatchFields = ({ run }) => html`
  <div class="columns">
    <${Field} name="mode" label="Mode" choices=${[['', same], ...choices.mode]} />
    <${CatalogField} name="catalog" usual=${same} />
    <${DialectField} name="dialect" usual=${same} />
  </div>
  <${ParametersField} />
  <${JudgeSettings} model=${run.model} usual=${same} />`;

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
