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
import { Problem } from '../ui/Problem.js';
import { counted, dotted, figure } from '../words.js';
import { selectAll } from './tables.js';

const previewRows = 500;

/** @param {Table} table */
function columnsOf({ columns, measures, column_comments: comments }) {
  const titles = comments ? ['column', 'type', 'comment'] : ['column', 'type'];
  const rows = columns.map(({ name, type }) => [name, measures?.includes(name) ? 'measure' : type, comments?.[name] ?? '']);
  return { columns: titles.map((name) => ({ name, type: 'VARCHAR' })), rows: rows.map((row) => row.slice(0, titles.length)) };
}

/** @param {{table: Table, preview: Rows | Error}} props */
function Preview({ table, preview }) {
  if (preview instanceof Error) return html`<${Problem} error=${table.problem ?? preview} />`;
  const note = table.kind ? undefined : `${figure(preview.rows.length)} of ${counted(table.rows, 'row')}`;
  return html`<${DataTable} table=${preview} label="Rows" note=${note} />`;
}

/** @param {Route} route */
export function TablePage({ query: { catalog, schema, name } }) {
  const loaded = useLoad(JSON.stringify([catalog, schema, name]), async () => {
    /** @type {Table | undefined} */
    const table = (await getAll('/tables', 'tables', { catalog })).find((table) => table.schema === schema && table.name === name);
    if (!table) throw new Error('There is no such table, or you may not read it.');
    const all = { sql: selectAll(table), catalog };
    /** @type {Rows | Error} A view that does not work must still show, so that it can be deleted. */
    const preview = await post('/sql', { catalog, sql: `${all.sql} LIMIT ${previewRows}` }).catch((/** @type {Error} */ error) => error);
    return { table, all, preview };
  });
  const { data } = loaded;
  const { admin } = useSession().me;
  const actions = data && html`
    ${admin && html`<${DeleteDialog} kind="table" address=${path`/tables/${catalog}.${schema}.${name}`} onDeleted=${() => go('#/data')} />`}
    <${Downloads} from="/sql/export" body=${data.all} />
    <a class="button primary" href=${withQuery('#/sql', data.all)}>Query</a>`;
  return html`
    <${Page} title=${name ?? 'Table'} back=${['#/data', 'Data']} about=${data && dotted(`${catalog}.${schema}`, data.table.kind ?? counted(data.table.rows, 'row'), data.table.comment)}
      actions=${actions}>
      <${Async} of=${loaded}>${() => data && html`
        <section class="stack tight">
          <h2>Rows</h2>
          <${Preview} table=${data.table} preview=${data.preview} />
        </section>
        <section class="stack tight">
          <h2>Columns</h2>
          <${DataTable} table=${columnsOf(data.table)} label="Columns" note=${counted(data.table.columns.length, 'column')} />
        </section>`}
      <//>
    <//>`;
}
