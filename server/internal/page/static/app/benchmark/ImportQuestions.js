import { path } from '../address.js';
import { upload } from '../api.js';
import { html } from '../html.js';
import { Check } from '../ui/Check.js';
import { Field } from '../ui/Field.js';
import { FileJobs } from '../ui/fileJobs.js';
import { FileQueue } from '../ui/FileQueue.js';
import { encodings } from '../words.js';
import { ImportPreview, totalsOf } from './ImportPreview.js';

/** @typedef {import('../ui/fileJobs.js').FileJob} FileJob */

/**
 * A file that only adds questions goes in at once. Any other is held with its preview.
 * @param {string} agent @param {FileJob} job
 */
async function send(agent, job) {
  /** @param {Params} more @returns {Promise<Outcome>} */
  const post = (more) => upload(path`/agents/${agent}/benchmark/import`, job.file, { clashes: 'add', ...job.options, ...more });
  /** @type {Outcome} */
  const preview = job.approved ? job.report : await post({ preview: true });
  if (!job.approved && preview.changed + preview.deleted + preview.clashes > 0) return { ...preview, held: true };
  return { ...await post({ base_version: preview.version }), held: false };
}

/** @type {Map<string, FileJobs>} */
const queues = new Map();

/** @param {{options: Fields}} props */
const Options = ({ options }) => html`
  <div class="columns bottom">
    <${Field} name="encoding" label="Encoding" value=${options.encoding} choices=${encodings} />
    <${Field} name="clashes" label="A row with a known id and other words" value=${options.clashes}
      choices=${[['', 'Is another question'], ['reword', 'Rewords that question']]} />
    <${Check} name="replace" label="Delete the questions that the file lacks" value=${'replace' in options} />
  </div>`;

/** @param {{job: {file: File, report: Outcome}}} props */
const Done = ({ job: { file, report } }) => html`
  <p>${file.name}: ${totalsOf(report)}.</p>
  ${report.notes?.map((note) => html`<p>${note}</p>`)}`;

/** @param {{agent: string, onDone: () => void}} props */
export function ImportQuestions({ agent, onDone }) {
  if (!queues.has(agent)) queues.set(agent, new FileJobs((job) => send(agent, job)));
  return html`
    <${FileQueue} queue=${queues.get(agent)} label="Drop files of questions here, or choose them" optionsTitle="Import options"
      hint="CSV, Excel, JSON or YAML, with question and expected_sql or expected_answer"
      Options=${Options} Held=${ImportPreview} Done=${Done} onDone=${onDone} />`;
}
