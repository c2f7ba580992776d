import { withQuery } from '../address.js';
import { send } from '../api.js';
import { html } from '../html.js';
import { Action } from '../ui/Action.js';
import { DataTable } from '../ui/DataTable.js';
import { Downloads } from '../ui/Downloads.js';
import { Problem } from '../ui/Problem.js';
import { Sql } from '../ui/Sql.js';
import { tell } from '../ui/Toasts.js';
import { RowsChart } from './RowsChart.js';

/** @param {string} address */
async function copy(address) {
  if (!navigator.clipboard) throw new Error('The browser allows copying only over HTTPS or on localhost: download the rows instead.');
  const response = await send('GET', address);
  await navigator.clipboard.writeText(await response.text());
  const notes = response.headers.get('Assay-Notes');
  if (notes) tell(`Copied as CSV. ${notes}`, 'info');
  else tell('The rows are copied as CSV.');
}

/** An answer's query, or each that a report cites, with its rows. @param {{message: Message, downloads?: boolean}} props */
export function Findings({ message, downloads }) {
  const base = `/messages/${message.id}`;
  /** @param {Finding} finding @param {number} [query] */
  const show = ({ question, sql, table, chart, error }, query) => html`
    ${query && html`<h3 class="words ruled">[${query}] ${question}</h3>`}
    <${Problem} error=${error} />
    ${table && chart && html`<${RowsChart} table=${table} plan=${chart} />`}
    ${table && html`<${DataTable} table=${table} label=${query ? `Rows of query ${query}` : 'Rows'} />`}
    ${downloads && sql && !error && !message.error && html`
      <div class="row actions">
        ${table ? html`<${Action} class="quiet" work=${() => copy(withQuery(`${base}/csv`, { query }))}>Copy as CSV<//>` : html`<span class="quiet muted">Its rows are not stored.</span>`}
        <${Downloads} from="${base}/export" params=${{ query }} quiet />
      </div>`}
    ${sql && html`<details><summary>SQL</summary><${Sql} sql=${sql} /></details>`}`;
  return message.queries?.map((finding, i) => show(finding, i + 1)) ?? show({ sql: message.sql, table: message.table, chart: message.chart });
}
