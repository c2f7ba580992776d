import { go, onPage, path, withQuery } from '../address.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { DeleteDialog } from '../ui/DeleteDialog.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { figure } from '../words.js';
import { AddView } from './AddView.js';
import { useTables } from './tables.js';
import { Upload } from './Upload.js';

/** @param {Table} table */
const row = ({ catalog, schema, name, columns, rows, kind }) => html`
  <tr>
    <td><a class="name" href=${withQuery('#/data/table', { catalog, schema, name })}>${name}</a></td>
    <td class="muted words">${catalog}.${schema}</td>
    <td class="number fit">${figure(columns.length)}</td>
    <td class="number fit">${kind ?? figure(rows)}</td>
  </tr>`;

/** @param {Route} route */
export function TableList({ query }) {
  const { admin } = useSession().me;
  const tables = useTables();
  const text = (query.text ?? '').toLowerCase();
  const found = tables.data?.filter(({ catalog, name }) => name.toLowerCase().includes(text) && (!query.catalog || catalog === query.catalog)) ?? [];
  const catalogs = [...new Set(tables.data?.map(({ catalog }) => catalog))];
  const shown = catalogs.length === 1 ? catalogs[0] : catalogs.find((catalog) => catalog === query.catalog);
  function showAll() {
    go('#/data');
    return tables.reload();
  }
  const actions = admin && html`
    ${shown && html`<${DeleteDialog} kind="catalog" address=${path`/catalogs/${shown}`} onDeleted=${showAll} />`}
    <${AddView} onDone=${tables.reload} />`;
  return html`
    <${Page} title="Data" about="The tables that queries run on." actions=${actions}>
      ${admin && html`<${Upload} onDone=${tables.reload} />`}
      <${Async} of=${tables}>${(/** @type {Table[]} */ all) => !all.length
        ? html`<${Empty} title="No tables yet">${admin ? 'Drop your data files above.' : 'You see the tables of the agents that you may use. Ask a manager for a right on one.'}<//>`
        : html`
          <div class="row filters">
            <${Filter} name="text" label="Name has" />
            <${Filter} name="catalog" label="In catalog" choices=${catalogs} />
          </div>
          ${!found.length ? html`<${Empty} title="No table matches" />` : html`
            <table class="list middle">
              <thead><tr><th>Table</th><th>Catalog and schema</th><th class="number">Columns</th><th class="number">Rows</th></tr></thead>
              <tbody>${onPage(found, query).map(row)}</tbody>
            </table>`}
          <${Pager} total=${found.length} />`}
      <//>
    <//>`;
}
