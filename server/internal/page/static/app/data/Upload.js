import { useRef, useState } from 'preact/hooks';
import { upload } from '../api.js';
import { useWork } from '../hooks.js';
import { html } from '../html.js';
import { DropZone } from '../ui/DropZone.js';
import { Field } from '../ui/Field.js';
import { valuesOf } from '../ui/Form.js';
import { Problem } from '../ui/Problem.js';
import { counted, encodings } from '../words.js';

/** @param {LoadReport['tables'][number]} table */
const loaded = ({ catalog, name, rows, replaced, notes }) => html`
  <p>Loaded <strong>${catalog}.${name}</strong>: ${counted(rows, 'row')}.${replaced && ' It replaced the table of that name.'}</p>
  ${notes?.map((note) => html`<p class="small">${note}</p>`)}`;

const formats = 'CSV, TSV, Excel, Parquet, JSON lines, SQLite or DuckDB. Zip a Delta table or a folder of part files first.';

/** @param {LoadReport} report */
const outcome = ({ tables, skipped }) => html`
  <div class="notice good" role="status">
    ${tables.map(loaded)}
    ${skipped?.map(({ source, reason }) => html`<p>Skipped ${source}: ${reason}</p>`)}
  </div>`;

/** @param {{onDone: () => void}} props */
export function Upload({ onDone }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [outcomes, setOutcomes] = useState(/** @type {Children[]} */ ([]));
  const [failed, setFailed] = useState(/** @type {File[]} */ ([]));
  const { busy, run } = useWork();
  /** A file that fails does not hold up the others. @param {File[]} files */
  const send = (files) => run(async () => {
    const options = valuesOf(/** @type {HTMLFormElement} */ (form.current));
    setOutcomes([]);
    setFailed([]);
    for (const file of files) {
      const shown = await upload('/tables', file, options).then(outcome, (error) => {
        setFailed((earlier) => [...earlier, file]);
        return html`<${Problem} error=${error} />`;
      });
      setOutcomes((earlier) => [...earlier, shown]);
    }
    onDone();
  });
  return html`
    <form class="stack tight" ref=${form}>
      <${DropZone} label="Drop data files here, or choose them" multiple busy=${busy} onFiles=${send}
        hint="${formats} A table of the same name is replaced." />
      ${outcomes}
      <details open=${failed.length > 0 || undefined}>
        <summary class="small">Load options</summary>
        <div class="stack tight">
          <div class="columns">
            <${Field} name="catalog" label="Catalog" placeholder="local" />
            <${Field} name="table" label="Table" placeholder="As the file" />
            <${Field} name="encoding" label="Encoding" choices=${encodings} />
            <${Field} name="separator" label="Separator" placeholder="Detect" />
          </div>
          <div class="columns">
            <${Field} name="decimal" label="Decimal mark" choices=${[['', 'Detect'], ['point', 'Point'], ['comma', 'Comma']]} />
            <${Field} name="date_order" label="Date order" choices=${[['', 'Detect'], ['dmy', 'Day first'], ['mdy', 'Month first'], ['ymd', 'Year first']]} />
            <${Field} name="header_row" label="Header row" type="number" min="1" placeholder="Detect" />
            <${Field} name="skip_rows" label="Skip rows" placeholder="As in 4,17" />
          </div>
          <div class="row bottom filters">
            <${Field} name="text" label="Columns to keep as text" placeholder="As in zip,phone" />
            <label class="check"><input type="checkbox" name="no_header" value="true" /> No header</label>
            <label class="check"><input type="checkbox" name="keep_footer" value="true" /> Keep the footer</label>
            ${failed.length > 0 && html`<button type="button" onClick=${() => send(failed)}>Try again with these options</button>`}
          </div>
        </div>
      </details>
    </form>`;
}
