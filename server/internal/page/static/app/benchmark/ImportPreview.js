import { html } from '../html.js';
import { counted, figure } from '../words.js';
import { ChangeTable } from './ChangeTable.js';

/** @param {Outcome} report */
export const totalsOf = ({ added, changed, deleted }) =>
  `${counted(added, 'question')} added, ${figure(changed)} changed, ${figure(deleted)} deleted`;

/** @param {{job: import('../ui/fileJobs.js').FileJob, queue: import('../ui/fileJobs.js').FileJobs}} props */
export function ImportPreview({ job, queue }) {
  /** @type {Outcome} */
  const { added, changed, deleted, clashes, changes = [] } = job.report;
  const unlisted = added + changed + deleted + clashes - changes.length;
  const rewords = job.options.clashes === 'reword';
  const turn = () => queue.retry(job, { ...job.options, clashes: rewords ? 'add' : 'reword' });
  return html`
    <p class="notice needs_review" role="status">
      ${'Nothing is imported yet. '}
      It would add ${counted(added, 'question')}, change ${figure(changed)} and delete ${figure(deleted)}.
    </p>
    ${clashes > 0 && html`
      <div class="row">
        <p class="grow">
          ${`The file has other words under ${counted(clashes, 'id')} of the benchmark. `}
          ${rewords ? 'Those questions would be overwritten.' : 'Those rows would be added as other questions.'}
        </p>
        <button onClick=${turn}>${rewords ? 'Add them instead' : 'Take them as rewordings'}</button>
      </div>`}
    <${ChangeTable} changes=${changes} />
    <div class="row end">
      ${unlisted > 0 && html`<span class="small muted grow">${figure(unlisted)} more are not listed.</span>`}
      <button class=${deleted ? 'danger' : 'primary'} onClick=${() => queue.approve(job)}>Import this file</button>
    </div>`;
}
