import { go, path, withQuery } from '../address.js';
import { getAll, post } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { DataTable } from '../ui/DataTable.js';
import { DeleteDialog } from '../ui/DeleteDialog.js';
import { Downloads } from '../ui/Downloads.js';
import { Page } from '../ui/Page.js';
import { counted, dotted, figure } from '../words.js';
import { selectAll } from './tables.js';

const previewRows = 500;

/** @param {Route} route */
export function TablePage({ query: { catalog, schema, name } }) {
  const loaded = useLoad(JSON.stringify([catalog, schema, name]), async () => {
    /** @type {Table | undefined} */
    const table = (await getAll('/tables', 'tables', { catalog })).find((table) => table.schema === schema && table.name === name);
    if (!table) throw new Error('There is no such table, or you may not read it.');
    const all = { sql: selectAll(table), catalog };
    const columns = { columns: [{ name: 'column', type: 'VARCHAR' }, { name: 'type', type: 'VARCHAR' }], rows: table.columns.map(({ name, type }) => [name, type]) };
    return { table, all, columns, preview: /** @type {Rows} */ (await post('/sql', { catalog, sql: `${all.sql} LIMIT ${previewRows}` })) };
  });
  const { data } = loaded;
  const { admin } = useSession().me;
  const actions = data && html`
    ${admin && html`<${DeleteDialog} kind="table" address=${path`/tables/${catalog}.${schema}.${name}`} onDeleted=${() => go('#/data')} />`}
    <${Downloads} from="/sql/export" body=${data.all} />
    <a class="button primary" href=${withQuery('#/sql', data.all)}>Query</a>`;
  return html`
    <${Page} title=${name ?? 'Table'} back=${['#/data', 'Data']} about=${data && dotted(`${catalog}.${schema}`, counted(data.table.rows, 'row'))}
      actions=${actions}>
      <${Async} of=${loaded}>${() => data && html`
        <section class="stack tight">
          <h2>Rows</h2>
          <${DataTable} table=${data.preview} label="Rows" note="${figure(data.preview.rows.length)} of ${counted(data.table.rows, 'row')}" />
        </section>
        <section class="stack tight">
          <h2>Columns</h2>
          <${DataTable} table=${data.columns} label="Columns" note=${counted(data.table.columns.length, 'column')} />
        </section>`}
      <//>
    <//>`;
}
