import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useEvent } from '../hooks.js';
import { html } from '../html.js';
import { DropZone } from './DropZone.js';
import { pointAt, valuesOf } from './Form.js';
import { Problem } from './Problem.js';

/**
 * @typedef {import('./fileJobs.js').FileJob} FileJob
 * @typedef {import('./fileJobs.js').FileJobs} FileJobs
 * @typedef {object} Props
 * @property {FileJobs} queue
 * @property {string} label
 * @property {string} hint
 * @property {string} optionsTitle
 * @property {(props: {options: Fields}) => Children} Options
 * @property {(props: {job: FileJob, queue: FileJobs}) => Children} Held What a file would do, with a button to approve it.
 * @property {(props: {job: FileJob}) => Children} Done
 * @property {() => unknown} onDone
 */

/** A file that failed or is held, with the options that are its own. @param {Props & {job: FileJob}} props */
function Stopped({ job, queue, Options, Held }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => void (form.current && pointAt(form.current, job.error)), [job.error]);
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function retry(event) {
    event.preventDefault();
    queue.retry(job, valuesOf(event.currentTarget));
  }
  const failed = job.status === 'failed';
  return html`
    <section class="card stack" aria-label="${job.file.name}, file ${job.id}">
      <div class="row spread">
        <h2 class="words">${job.file.name}</h2>
        <button type="button" onClick=${() => queue.discard(job)}>Leave this file out</button>
      </div>
      ${failed ? html`<${Problem} error=${job.error} />` : html`<${Held} job=${job} queue=${queue} />`}
      <form ref=${form} onSubmit=${retry}>
        <details open=${failed}>
          <summary class="small">Options for this file</summary>
          <div class="stack tight">
            <${Options} options=${job.options} />
            <div class="row end"><button>Try again with these options</button></div>
          </div>
        </details>
      </form>
    </section>`;
}

/** Takes dropped files one at a time, and shows what became of each. @param {Props} props */
export function FileQueue(props) {
  const { queue, label, hint, optionsTitle, Options, Done, onDone } = props;
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [, redraw] = useState({});
  useEvent('file-jobs', () => redraw({}));
  useEvent('file-done', onDone);
  useLayoutEffect(() => () => queue.tidy(), [queue]);
  /** @param {File[]} files */
  function add(files) {
    const options = /** @type {HTMLFormElement} */ (form.current);
    queue.add(files, valuesOf(options));
    options.reset();
  }
  /** @param {FileJob} job */
  function show(job) {
    const { id, status, file } = job;
    if (status === 'done') return html`<div key=${id} class="notice good" role="status"><${Done} job=${job} /></div>`;
    if (status === 'held' || status === 'failed') return html`<${Stopped} key="stopped ${id}" ...${props} job=${job} />`;
    return html`
      <p key=${id} class="notice plain" role="status">
        ${status === 'sending' ? html`<span class="spinner" /> Reading ${file.name}…` : `${file.name} waits its turn.`}
      </p>`;
  }
  return html`
    <div class="stack tight">
      <${DropZone} label=${label} hint=${hint} multiple onFiles=${add} />
      <form ref=${form} onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
        <details>
          <summary class="small">${optionsTitle}</summary>
          <div class="stack tight">
            <p class="small muted">They go with the files that you drop next, and are then cleared.</p>
            <${Options} options=${{}} />
          </div>
        </details>
      </form>
      ${queue.jobs.map(show)}
    </div>`;
}
