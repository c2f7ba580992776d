import { useLayoutEffect, useState } from 'preact/hooks';
import { go, here, withQuery } from '../address.js';
import { post } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { recall, remember } from '../remembered.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { DataTable } from '../ui/DataTable.js';
import { Downloads } from '../ui/Downloads.js';
import { Empty } from '../ui/Empty.js';
import { Page } from '../ui/Page.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { CatalogField } from './CatalogField.js';
import { AsOfField, DialectField, IgnoreCase, ParametersField } from './settings.js';

/**
 * The query that last ran is in the address, so it can be shared and gone back to.
 * What was typed since is remembered: it comes back at the same address, and at the one with no query.
 * @param {Route} route
 */
export function Console({ query: { sql = '', catalog = '', dialect = '', as_of = '', parameters = '', ignore_case } }) {
  const { me } = useSession();
  const ran = { sql, catalog, dialect, as_of, parameters, ignore_case: ignore_case === 'true' };
  const address = withQuery(here().base, ran);
  /** @returns {typeof ran} */
  function opening() {
    const left = recall(me, 'sql');
    return left && (!sql || left.at === location.hash) ? left.draft : ran;
  }
  const [draft, setDraft] = useState(opening);
  const [round, setRound] = useState(0);
  // A plain effect runs after the paint, and would wipe what was typed meanwhile.
  useLayoutEffect(() => setDraft(opening()), [address]);
  /** @param {typeof ran} draft */
  function keep(draft) {
    setDraft(draft);
    remember(me, 'sql', { at: location.hash, draft });
  }
  /** @type {Loaded<Rows | null>} */
  const rows = useLoad(round + address, async () => (sql.trim() ? post('/sql', ran) : null));
  /** @param {keyof typeof ran} name */
  const bound = (name) => ({
    value: draft[name],
    onValue: (/** @type {unknown} */ value) => keep({ ...draft, [name]: value }),
  });
  function run() {
    const next = withQuery(here().base, draft);
    if (next === address) setRound(round + 1);
    else go(next);
    keep(draft);
  }
  const edited = withQuery(here().base, draft) !== address;
  const downloads = draft.sql.trim() && html`<${Downloads} from="/sql/export" body=${draft} />`;
  return html`
    <${Page} title="SQL" about="One read-only query at a time. A download has every row of the query in the editor."
      actions=${downloads}>
      <div class="card stack tight">
        <${SqlEditor} label="Query" ...${bound('sql')} onRun=${run} data-first />
        <div class="columns"><${AsOfField} ...${bound('as_of')} /><${ParametersField} ...${bound('parameters')} /></div>
        <${IgnoreCase} ...${bound('ignore_case')} />
        <div class="row spread">
          <div class="row inline"><${CatalogField} ...${bound('catalog')} /><${DialectField} ...${bound('dialect')} /></div>
          <button class="primary" aria-keyshortcuts="Control+Enter" onClick=${run}>Run</button>
        </div>
      </div>
      ${edited && rows.data && html`
        <p class="notice info">These rows are from before your edit. Run the query to see its own.</p>`}
      <${Async} of=${rows}>${(/** @type {Rows | null} */ table) => table
        ? html`<${DataTable} table=${table} label="Rows" />`
        : html`<${Empty} title="No query has run yet">Write one and press Ctrl+Enter, or start from <a href="#/data">a table</a>.<//>`}
      <//>
    <//>`;
}
