import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { DataTable } from '../ui/DataTable.js';

/** The rows of the query that a manager gave in place of an answer's own. @param {{message: Message}} props */
export function Correction({ message: { id, sql, best_sql } }) {
  const corrected = best_sql !== sql;
  const rows = useLoad(best_sql ?? '', async () => (corrected ? get(`/messages/${id}/correction`) : null));
  if (!corrected) return null;
  return html`
    <div class="correction stack tight">
      <p><strong>A manager corrected this answer.</strong> The corrected query gives these rows now:</p>
      <${Async} of=${rows}>${(/** @type {Rows} */ table) => html`<${DataTable} table=${table} label="Corrected rows" />`}<//>
    </div>
    <p class="caption">The agent’s own answer</p>`;
}
