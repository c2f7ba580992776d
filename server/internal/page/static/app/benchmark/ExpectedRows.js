import { upload } from '../api.js';
import { useWork } from '../hooks.js';
import { html } from '../html.js';
import { DataTable } from '../ui/DataTable.js';
import { DropZone } from '../ui/DropZone.js';
import { Problem } from '../ui/Problem.js';
import { counted, dotted } from '../words.js';

/** @param {GivenRows} given @returns {Rows} */
export function tableOf({ columns, rows }) {
  const names = columns ?? (rows[0] ?? []).map((_, i) => `col${i + 1}`);
  return { columns: names.map((name) => ({ name, type: 'VARCHAR' })), rows };
}

/** The results that are right answers to a question. @param {{value: GivenRows[], onValue: (value: GivenRows[]) => void}} props */
export function ExpectedRows({ value, onValue }) {
  const { busy, error, run } = useWork();
  /** @param {File[]} files */
  const add = (files) => run(async () => onValue([...value, ...(await Promise.all(files.map((file) => upload('/rows', file, {}))))]));
  /** @param {GivenRows} given @param {number} i */
  const shown = (given, i) => html`
    <${DataTable} table=${tableOf(given)} label="Right rows ${i + 1}" note=${dotted(given.file, counted(given.rows.length, 'row'))} />
    <div class="row"><button type="button" onClick=${() => onValue(value.filter((other) => other !== given))}>Remove these rows</button></div>`;
  return html`
    ${value.map(shown)}
    <${DropZone} label="Drop the right rows here, in place of a query" hint="CSV, Excel, JSON or Parquet. Each file is one right answer." multiple busy=${busy} onFiles=${add} />
    <${Problem} error=${error} />`;
}
