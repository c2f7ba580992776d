import { html } from '../html.js';
import { counted, figure, named } from '../words.js';

/** In the order in which they are listed, with their words and tones. @type {Record<QuestionChange['kind'], string[]>} */
const kinds = {
  clash: ['Same id', 'needs_review'],
  deleted: ['Delete', 'bad'],
  changed: ['Change', 'info'],
  added: ['Add', 'good'],
};

/** @param {Imported} report */
export const totalsOf = ({ added, changed, deleted }) =>
  `${counted(added, 'question')} added, ${figure(changed)} changed, ${figure(deleted)} deleted`;

/** @param {string} text */
const value = (text) => (text ? html`<span class="words">${text}</span>` : html`<em class="muted">empty</em>`);

/** @param {QuestionChange} change */
const row = ({ kind, id, question, fields }) => html`
  <tr>
    <td class="fit"><span class="badge ${kinds[kind][1]}">${kinds[kind][0]}</span></td>
    <td>
      <p class="words">${kind === 'clash' && html`<span class="muted">${id}: </span>`}${question}</p>
      ${fields?.map(({ name, before, after }) => (kind === 'clash'
        ? html`<p class="small"><span class="muted">In the file: </span>${value(after)}</p>`
        : html`<p class="small"><span class="muted">${named(name)}: </span>${value(before)} → ${value(after)}</p>`))}
    </td>
  </tr>`;

/** @param {{job: import('../ui/fileJobs.js').FileJob, queue: import('../ui/fileJobs.js').FileJobs}} props */
export function ImportPreview({ job, queue }) {
  /** @type {Imported} */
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
    <div class="scrolling" tabindex="0" role="group" aria-label="What would change">
      <table class="list">
        <thead><tr><th>Would</th><th>Question</th></tr></thead>
        <tbody>${Object.keys(kinds).flatMap((kind) => changes.filter((change) => change.kind === kind)).map(row)}</tbody>
      </table>
    </div>
    <div class="row end">
      ${unlisted > 0 && html`<span class="small muted grow">${figure(unlisted)} more are not listed.</span>`}
      <button class=${deleted ? 'danger' : 'primary'} onClick=${() => queue.approve(job)}>Import this file</button>
    </div>`;
}
