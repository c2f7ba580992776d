import { go } from '../address.js';
import { post } from '../api.js';
import { RunSettings } from '../data/settings.js';
import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { counted, figure, ruleSets, variants } from '../words.js';

/** @param {{agent: string, selected: string[], total: number}} props */
export function StartRun({ agent, selected, total }) {
  /** @param {Fields} settings */
  async function start(settings) {
    const run = await post('/runs', {
      ...settings,
      agent,
      variants: Number(settings.variants ?? 0),
      repeat: Number(settings.repeat ?? 1),
      digits: Number(settings.digits ?? 0),
      ignore_case: 'ignore_case' in settings,
      question_ids: selected.length ? selected : undefined,
    });
    go(`#/runs/${run.id}`);
  }
  return html`
    <${FormDialog} class="primary" label=${selected.length ? `Run ${figure(selected.length)} selected` : 'Run all'}
      title="Ask ${agent} ${counted(selected.length || total, 'question')}" submit="Start" onSubmit=${start}>
      <${Field} name="mode" label="Mode" choices=${[['chat', 'Chat: compare the rows of its SQL'], ['agent', 'Agent: a model judges its report']]} />
      <div class="columns">
        <${Field} name="stage" label="Stage" choices=${[['sandbox', 'Sandbox'], ['production', 'Production']]} />
        <${Field} name="rules" label="Rules, in chat mode" choices=${ruleSets} />
      </div>
      <div class="columns">
        <${Field} name="repeat" label="Times to ask each question" type="number" min="1" max="100" value="1" />
        <${Field} name="variants" label="Lucky passes, in chat mode" choices=${variants} />
      </div>
      <${RunSettings} />
    <//>`;
}
