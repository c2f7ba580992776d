import { go } from '../address.js';
import { post } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { DeleteDialog } from '../ui/DeleteDialog.js';
import { Downloads } from '../ui/Downloads.js';
import { FormDialog } from '../ui/FormDialog.js';
import { figure } from '../words.js';
import { ExportRun } from './ExportRun.js';
import { Rerun } from './Rerun.js';

/** @param {{run: Run, onChange: () => void}} props */
export function RunActions({ run, onChange }) {
  const { me, can } = useSession();
  const mayDelete = !run.agent || run.author === me.name || can(run.agent, 'manage');
  /** @param {string} action */
  const order = (action) => () => post(`/runs/${run.id}/${action}`).then(onChange);
  const [running, stopped] = [run.status === 'running', run.status === 'paused' || run.status === 'failed'];
  return html`
    ${running && html`<${Action} work=${order('pause')}>Pause<//>`}
    ${stopped && html`<${Action} work=${order('resume')}>Resume<//>`}
    ${running || stopped
      ? html`<${FormDialog} label="Cancel run" title="Cancel this run?" submit="Stop for good" danger onSubmit=${order('cancel')}><p>Its results so far stay, but it cannot be resumed.</p><//>`
      : html`<${Rerun} run=${run} />`}
    ${!running && mayDelete && html`<${DeleteDialog} kind="run" address="/runs/${run.id}" onDeleted=${() => go('#/runs')} />`}
    <${ExportRun} run=${run} />
    <${Downloads} from="/runs/${run.id}/export" />
    ${run.summary.needs_review > 0 && html`<a class="button primary" href="#/runs/${run.id}/review">Review ${figure(run.summary.needs_review)}</a>`}`;
}
