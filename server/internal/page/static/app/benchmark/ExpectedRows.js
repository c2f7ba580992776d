import { useRef, useState } from 'preact/hooks';
import { upload } from '../api.js';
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
  const [reading, setReading] = useState(0);
  const [error, setError] = useState(/** @type {Error | undefined} */ (undefined));
  const latest = useRef(value); // more files can come while these are read
  latest.current = value;
  /** @param {File[]} files */
  async function add(files) {
    setError(undefined);
    setReading((drops) => drops + 1);
    for (const file of files) {
      await upload('/rows', file, {}).then((rows) => onValue(latest.current = [...latest.current, rows]), setError);
    }
    setReading((drops) => drops - 1);
  }
  /** @param {GivenRows} given @param {number} i */
  const shown = (given, i) => html`
    <${DataTable} table=${tableOf(given)} label="Right rows ${i + 1}" note=${dotted(given.file, counted(given.rows.length, 'row'))} />
    <div class="row"><button type="button" onClick=${() => onValue(value.filter((other) => other !== given))}>Remove these rows</button></div>`;
  return html`
    ${value.map(shown)}
    <${DropZone} label="Drop the right rows here, in place of a query"
      hint="CSV, Excel, JSON or Parquet. Each file is one right answer." multiple busy=${reading > 0} onFiles=${add} />
    <${Problem} error=${error} />`;
}
