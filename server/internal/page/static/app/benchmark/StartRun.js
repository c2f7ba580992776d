import { go } from '../address.js';
import { post } from '../api.js';
import { CatalogField } from '../data/CatalogField.js';
import { DialectField } from '../data/settings.js';
import { html } from '../html.js';
import { JudgeSettings, MoreOptions, requestOf, RunSettings } from '../runs/runSettings.js';
import { TruthRule } from '../runs/TruthRule.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { counted, figure, ruleSets, stages, variants } from '../words.js';

/** @type {Choice[]} */
const modes = [['chat', 'Chat: compare the rows of its SQL'], ['agent', 'Agent: check and judge its report']];

/** @param {{agent: string, selected: string[], total: number}} props */
export function StartRun({ agent, selected, total }) {
  /** @param {Fields} values */
  async function start(values) {
    const run = await post('/runs', { ...requestOf(values), agent, question_ids: selected.length ? selected : undefined });
    go(`#/runs/${run.id}`);
  }
  return html`
    <${FormDialog} class="primary" label=${selected.length ? `Run ${figure(selected.length)} selected` : 'Run all'}
      title="Ask ${agent} ${counted(selected.length || total, 'question')}" submit="Start" onSubmit=${start}>
      <${TruthRule} agent=${agent} />
      <div class="columns">
        <${Field} name="mode" label="Mode" choices=${modes} />
        <${Field} name="stage" label="Stage" choices=${stages} />
      </div>
      <div class="columns">
        <${Field} name="rules" label="Rules, in chat mode" choices=${ruleSets} />
        <${Field} name="repeat" label="Times to ask each question" type="number" min="1" max="100" value="1" />
        <${Field} name="variants" label="Lucky passes, in chat mode" choices=${variants} />
      </div>
      <${RunSettings} usual="As the agent does" />
      <${MoreOptions}>
        <${Field} name="name" label="Name of the run" placeholder=${agent} />
        <div class="columns">
          <${CatalogField} name="catalog" usual="The agent’s" />
          <${DialectField} name="dialect" usual="The agent’s" />
          <${Field} name="agent_model" label="The agent’s model" placeholder="The server’s" />
        </div>
        <${JudgeSettings} />
      <//>
    <//>`;
}
