import { useMemo } from 'preact/hooks';
import { html } from '../html.js';
import { textOf } from '../ui/cells.js';
import { DataTable } from '../ui/DataTable.js';
import { counted, figure } from '../words.js';

/** @param {number} shown @param {number} total */
const share = (shown, total) => (shown < total ? `${figure(shown)} of ${counted(total, 'row')}` : counted(total, 'row'));

/** @param {unknown[][]} rows @param {unknown[][]} others @returns {(r: number, c: number) => unknown} */
const counterparts = (rows, others) => (r, c) => (others[r]?.[c] === rows[r][c] ? undefined : others[r]?.[c]);

/**
 * @param {string} title
 * @param {Rows | undefined} table
 * @param {number} total
 * @param {(row: number, column: number) => boolean} [marked]
 * @param {unknown[][]} [others] The rows of the other side, from whose long texts its own are to be told.
 */
const sample = (title, table, total, marked, others) => table && html`
  <div class="stack tight">
    <h3>${title}</h3>
    <${DataTable} table=${table} label=${title} note=${share(table.rows.length, total)} marked=${marked}
      against=${others && counterparts(table.rows, others)} />
  </div>`;

/**
 * Adds a column with each row as the agent gave it, if forms were converted.
 * @param {Rows} table
 * @param {(unknown[] | null | undefined)[]} [own]
 */
const withOwn = (table, own) => (!own?.some(Boolean) ? table : {
  columns: [...table.columns, { name: 'as given', type: 'VARCHAR' }],
  rows: table.rows.map((row, r) => [...row, own[r]?.map(textOf).join(' · ') ?? '']),
});

/** Each expected row stands above the agent's. Of many columns, only the key and those that differ are kept. @param {Diff} diff @param {Column[]} columns */
function changes({ changed = [], changed_count, key }, columns) {
  const few = 6;
  const kept = [...columns.keys()].filter((c) => columns.length <= few || key?.includes(columns[c].name) || changed.some(({ cells }) => cells.includes(c)));
  const table = withOwn({
    columns: [{ name: 'side', type: 'VARCHAR' }, ...kept.map((c) => columns[c])],
    rows: changed.flatMap(({ expected, actual }) => [['expected', ...kept.map((c) => expected[c])], ['agent', ...kept.map((c) => actual[c])]]),
  }, changed.flatMap(({ own }) => [null, own]));
  const notes = [share(changed.length, changed_count), key && `paired by ${key.join(', ')}`, kept.length < columns.length && `${counted(columns.length - kept.length, 'matching column')} left out`];
  /** @param {number} r @param {number} c */
  const differs = (r, c) => r >= 0 && changed[Math.floor(r / 2)].cells.includes(kept[c - 1]);
  /** @param {number} r @param {number} c */
  const against = (r, c) => (differs(r, c) ? table.rows[r % 2 ? r - 1 : r + 1][c] : undefined);
  return html`
    <div class="stack tight">
      <h3>Rows that differ</h3>
      <${DataTable} table=${table} label="Rows that differ" note=${notes.filter(Boolean).join(', ')}
        marked=${(/** @type {number} */ r, /** @type {number} */ c) => r % 2 === 1 && differs(r, c)} against=${against} />
    </div>`;
}

/** @param {Diff} diff */
function rowsOf(diff) {
  const { expected, actual, missing, extra, variant } = diff;
  const columns = (diff.columns ?? []).map((name) => expected?.columns.find((column) => column.name === name) ?? { name, type: 'VARCHAR' });
  /** @param {Rows | undefined} table @param {string[]} [names] */
  const inColumns = (table, names) => (/** @type {number} */ _, /** @type {number} */ c) => Boolean(table && names?.includes(table.columns[c].name));
  return html`
    ${variant && html`
      <section class="card stack">
        <div><h2>Data on which the queries differ</h2><p class="small muted">These rows are made up from your data, which is unchanged.</p></div>
        ${variant.tables.map((table) => html`<div class="stack tight"><h3 class="words">If ${table.name} had</h3><${DataTable} table=${table} label="Made-up rows of ${table.name}" /></div>`)}
        <div class="columns">
          ${Object.entries({ 'The expected query would give': variant.expected, 'The agent’s would give': variant.actual }).map(([title, table]) => html`
            <div class="stack tight"><h3>${title}</h3><${DataTable} table=${table} label=${title} /></div>`)}
        </div>
      </section>`}
    ${(diff.changed || missing || extra) && html`
      <section class="card stack" aria-label="Differences">
        ${diff.changed && changes(diff, columns)}
        ${(missing || extra) && html`
          <div class="columns">
            ${sample('Rows that the agent lacks', missing && { columns, rows: missing }, diff.missing_count, undefined, extra)}
            ${sample('Rows that only the agent has', extra && withOwn({ columns, rows: extra }, diff.extra_own), diff.extra_count, undefined, missing)}
          </div>`}
      </section>`}
    ${(expected || actual) && html`
      <section class="card columns" aria-label="Both results">
        ${sample('Expected rows', expected, diff.expected_rows, inColumns(expected, diff.missing_columns))}
        ${sample('The agent’s rows', actual, diff.actual_rows, inColumns(actual, diff.extra_columns))}
      </section>`}`;
}

/** @param {{result: Result}} props */
export function RowDiff({ result: { diff } }) {
  return useMemo(() => (diff ? rowsOf(diff) : html`<p class="muted">No rows to show: none were compared, or their preview has expired.</p>`), [diff]);
}
