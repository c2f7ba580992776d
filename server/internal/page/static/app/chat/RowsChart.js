import { html } from '../html.js';
import { isNumeric } from '../ui/cells.js';
import { Chart } from '../ui/Chart.js';
import { inTimeOrder } from './periods.js';

/** @param {unknown} cell */
const numberOf = (cell) => (cell === null ? null : Number(cell));

/** @param {unknown} cell */
const labelOf = (cell) => String(cell ?? 'NULL').replace('T00:00:00', '').slice(0, 30);

/** Returns null if their order is unclear. Rows with no period come last. @param {Rows} table @param {number} x */
function byPeriod({ columns, rows }, x) {
  const dated = rows.filter((row) => row[x] !== null);
  const undated = rows.filter((row) => row[x] === null);
  if (columns[x].type === 'VARCHAR') return inTimeOrder(dated, (row) => String(row[x]))?.concat(undated) ?? null;
  if (isNumeric(columns[x])) return dated.sort((a, b) => Number(a[x]) - Number(b[x])).concat(undated);
  return dated.sort((a, b) => String(a[x]).localeCompare(String(b[x]))).concat(undated);
}

/** @param {{table: Rows, plan: ChartPlan}} props */
export function RowsChart({ table, plan: { type, x, y, label } }) {
  const { columns } = table;
  const about = `${y.map((c) => columns[c].name).join(' and ')} by ${columns[x].name}, as in the table below`;
  if (type === 'scatter') {
    const series = y.map((c) => ({
      label: columns[c].name,
      data: table.rows.map((row) => ({ x: numberOf(row[x]), y: numberOf(row[c]) })),
    }));
    const names = label === undefined ? undefined : table.rows.map((row) => `${columns[label].name} ${labelOf(row[label])}`);
    return html`<${Chart} type="scatter" label=${about} series=${series} axis=${columns[x].name} names=${names} />`;
  }
  // A line claims an order, so periods whose order is unclear get bars.
  const sorted = type === 'line' ? byPeriod(table, x) : null;
  const rows = sorted ?? table.rows;
  const series = y.map((c) => ({ label: columns[c].name, data: rows.map((row) => numberOf(row[c])) }));
  const labels = rows.map((row) => labelOf(row[x]));
  return html`<${Chart} type=${sorted ? 'line' : 'bar'} label=${about} series=${series} labels=${labels} />`;
}
