import { useState } from 'preact/hooks';
import { post } from '../api.js';
import { html } from '../html.js';
import { DataTable } from '../ui/DataTable.js';
import { FormDialog } from '../ui/FormDialog.js';
import { SqlEditor } from '../ui/SqlEditor.js';

/** @param {{message: Message, sql?: string, onRan: (sql: string) => void}} props */
export function EditSql({ message, sql = '', onRan }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [ran, setRan] = useState(/** @type {{sql: string, table: Rows} | null} */ (null));
  const edited = typed ?? sql;
  async function run() {
    setRan({ sql: edited, table: await post(`/messages/${message.id}/sql`, { sql: edited }) });
    onRan(edited);
  }
  return html`
    <${FormDialog} class="quiet" label="Edit the SQL" title="Edit and run the SQL" submit="Run" stay onSubmit=${run}>
      <${SqlEditor} label="Query" value=${edited} onValue=${setTyped} required />
      ${ran?.sql === edited && html`<${DataTable} table=${ran.table} label="Rows of the edited query" />`}
      <p class="small muted">
        The answer stays as it is. To keep the query that you ran last, choose Add as instruction or Add to benchmark.
      </p>
    <//>`;
}
