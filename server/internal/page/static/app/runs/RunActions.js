import { go } from '../address.js';
import { post } from '../api.js';
import { AsOfField } from '../data/settings.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { DeleteDialog } from '../ui/DeleteDialog.js';
import { Downloads } from '../ui/Downloads.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { figure, today } from '../words.js';
import { ExportRun } from './ExportRun.js';

/** @param {{run: Run, onChange: () => void}} props */
export function RunActions({ run, onChange }) {
  const { me, can } = useSession();
  const mayDelete = !run.agent || run.author === me.name || can(run.agent, 'manage');
  /** @param {string} action */
  const order = (action) => () => post(`/runs/${run.id}/${action}`).then(onChange);
  /** @param {Fields} values */
  async function rerun({ verdicts, as_of }) {
    const again = await post(`/runs/${run.id}/rerun`, { verdicts: verdicts?.split(' '), as_of });
    go(`#/runs/${again.id}`);
  }
  const [running, stopped] = [run.status === 'running', run.status === 'paused' || run.status === 'failed'];
  return html`
    ${running && html`<${Action} work=${order('pause')}>Pause<//>`}
    ${stopped && html`<${Action} work=${order('resume')}>Resume<//>`}
    ${running || stopped
      ? html`<${FormDialog} label="Cancel run" title="Cancel this run?" submit="Stop for good" danger onSubmit=${order('cancel')}><p>Its results so far stay, but it cannot be resumed.</p><//>`
      : html`
        <${FormDialog} label="Run again" title="Run again" submit="Start" onSubmit=${rerun}>
          <${Field} name="verdicts" label="Questions" choices=${[['', 'All'], ['bad needs_review', 'Those that are not good'], ['bad', 'The bad'], ['needs_review', 'Those to review']]}
            hint=${run.agent ? 'The agent is asked again, and graded by the benchmark’s present ground truth.' : 'The same answers are graded again, on the present data.'} />
          <${AsOfField} placeholder=${run.as_of_given ? today(run) : 'Now'} />
        <//>`}
    ${!running && mayDelete && html`<${DeleteDialog} kind="run" address="/runs/${run.id}" onDeleted=${() => go('#/runs')} />`}
    <${ExportRun} run=${run} />
    <${Downloads} from="/runs/${run.id}/export" />
    ${run.summary.needs_review > 0 && html`<a class="button primary" href="#/runs/${run.id}/review">Review ${figure(run.summary.needs_review)}</a>`}`;
}
