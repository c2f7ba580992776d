import { Refusal, upload } from '../api.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { FileJobs } from '../ui/fileJobs.js';
import { FileQueue } from '../ui/FileQueue.js';
import { counted } from '../words.js';
import { LoadOptions } from './LoadOptions.js';
import { useTables } from './tables.js';

/** @typedef {import('../ui/fileJobs.js').FileJob} FileJob */
/** @typedef {LoadReport['tables'][number]} LoadedTable */

/** @param {Table} table */
const keyOf = ({ catalog, schema, name }) => JSON.stringify([catalog, schema, name]).toLowerCase();

/** @param {Table} table */
const nameOf = ({ catalog, schema, name }) => (schema === 'main' ? `${catalog}.${name}` : `${catalog}.${schema}.${name}`);

/** Two files of one drop cannot become one table. @param {FileJob} job @param {LoadReport} report @param {FileJob[]} done */
function refuseClash(job, report, done) {
  const wanted = new Set(report.tables.map(keyOf));
  for (const earlier of done) {
    const taken = /** @type {LoadReport} */ (earlier.report).tables.find((table) => wanted.has(keyOf(table)));
    if (!taken) continue;
    const message = `${job.file.name} is not loaded: it would replace the table ${nameOf(taken)}, which came from ` +
      `${earlier.file.name}. Rename its sheet, or give it another “Table” or “Schema”.`;
    throw new Refusal('conflict', message, ['table', 'schema']);
  }
}

const queue = new FileJobs(async (job, done) => {
  const lists = { skip_rows: job.options.skip_rows?.replaceAll(' ', ''), text: job.options.text?.replace(/\s*,\s*/g, ',') };
  const report = await upload('/tables', job.file, { ...job.options, ...lists, hold_if_replacing: !job.approved });
  if (report.held) refuseClash(job, report, done);
  return report;
});

/** @param {Table} table */
const sizeOf = ({ rows, columns }) => `${counted(rows, 'row')}, ${counted(columns.length, 'column')}`;

/** @param {{job: FileJob, queue: FileJobs}} props */
function Held({ job, queue }) {
  const present = useTables().data;
  /** @type {LoadedTable[]} */
  const tables = job.report.tables;
  /** @param {LoadedTable} table */
  function row(table) {
    const old = present?.find((other) => keyOf(other) === keyOf(table));
    const names = new Set(table.columns.map(({ name }) => name.toLowerCase()));
    const lost = old?.columns.map(({ name }) => name).filter((name) => !names.has(name.toLowerCase())) ?? [];
    return html`
      <tr>
        <td class="fit"><span class="badge ${table.replaced ? 'bad' : 'good'}">${table.replaced ? 'Replace' : 'Add'}</span></td>
        <td class="words">${nameOf(table)}</td>
        <td>${old && sizeOf(old)}</td>
        <td>${sizeOf(table)}${lost.length > 0 && html`<p class="small words">Without ${lost.join(', ')}</p>`}</td>
      </tr>`;
  }
  const replaced = counted(tables.filter((table) => table.replaced).length, 'table');
  return html`
    <p class="notice needs_review" role="status">Nothing is loaded yet: it would replace ${replaced}, which cannot be undone.</p>
    <table class="list middle">
      <thead><tr><th>Would</th><th>Table</th><th>Now</th><th>In the file</th></tr></thead>
      <tbody>${tables.map(row)}</tbody>
    </table>
    ${job.report.affects && html`<p class="words">The data to replace is in use. ${job.report.affects.join(' ')}</p>`}
    <div class="row end"><button class="danger" onClick=${() => queue.approve(job)}>Replace ${replaced}</button></div>`;
}

/** @param {LoadedTable} table */
const loaded = (table) => html`
  <p>
    Loaded <strong>${nameOf(table)}</strong>: ${counted(table.rows, 'row')}.
    ${table.replaced && ' It replaced the table of that name.'}
  </p>
  ${table.notes?.map((note) => html`<p class="small">${worded(note)}</p>`)}`;

/** @param {{job: {report: LoadReport}}} props */
const Done = ({ job: { report } }) => html`
  ${report.tables.map(loaded)}
  ${report.skipped?.map(({ source, reason }) => html`<p>Skipped ${source}: ${worded(reason)}</p>`)}`;

/** @param {{onDone: () => void}} props */
export const Upload = ({ onDone }) => html`
  <${FileQueue} queue=${queue} label="Drop data files here, or choose them" optionsTitle="Load options"
    hint="CSV, TSV, Excel, Parquet, JSON lines, SQLite or DuckDB. Zip a Delta table or a folder of part files first."
    Options=${LoadOptions} Held=${Held} Done=${Done} onDone=${onDone} />`;
