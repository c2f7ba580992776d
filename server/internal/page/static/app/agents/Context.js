import { useEffect, useState } from 'preact/hooks';
import { path } from '../address.js';
import { save, send } from '../api.js';
import { DialectField, IgnoreCase } from '../data/settings.js';
import { useTables } from '../data/tables.js';
import { useEvent, useGet } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { Async } from '../ui/Async.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { tell } from '../ui/Toasts.js';
import { counted } from '../words.js';
import { AgentPage } from './AgentPage.js';
import { Conflicts } from './Conflicts.js';
import { Connection } from './Connection.js';
import { draftOf, drafts, edit, saveDraft, setDraft } from './drafts.js';
import { PartEditor } from './PartEditor.js';
import { inForm, parts } from './parts.js';
import { TableEditor } from './TableEditor.js';
import { useCheckup, Warnings } from './Warnings.js';

/**
 * The tables of a catalog, each by the shortest name that is its own.
 * @param {Table[]} tables
 * @param {string} [catalog]
 * @returns {[string, string][]}
 */
function tableChoices(tables, catalog = '') {
  const inCatalog = tables.filter((table) => table.catalog.toLowerCase() === catalog.toLowerCase());
  return inCatalog.map(({ schema, name, kind }) => {
    const shared = inCatalog.some((other) => other.name === name && other.schema !== schema);
    const written = shared ? `${schema}.${name}` : name;
    return [written, kind ? `${written} (${kind})` : written];
  });
}

/** @param {Version & Checkup} saved */
function tellSaved({ version, warnings }) {
  if (!warnings.length) tell(`The sandbox is at version ${version}. Production changes only when it is published.`);
  else tell(`The sandbox is at version ${version}, with ${counted(warnings.length, 'warning')}. ${warnings[0]}`, 'info');
}

/** @param {Route} route */
export function Context({ params: { agent } }) {
  const session = useSession();
  const address = path`/agents/${agent}`;
  /** @type {Loaded<Version>} */
  const loaded = useGet(address);
  const { version = 0, definition = {} } = loaded.data ?? {};
  const stored = inForm(definition);
  const latest = session.agents.find(({ name }) => name === agent)?.sandbox ?? 0;
  useEffect(() => void (version && latest > version && loaded.reload()), [latest, version]);
  const checkup = useCheckup(agent, version);
  const tables = useTables().data ?? [];
  const [, redraw] = useState({});
  useEvent('draft', () => redraw({}));
  const { after, conflicts } = draftOf(agent);
  const shown = { ...stored, ...after };

  /** @param {string} part */
  const change = (part) => (/** @type {unknown} */ value) => edit(agent, part, stored[part], value);
  async function store() {
    const saved = await saveDraft(agent, loaded.set);
    if (saved) tellSaved(saved);
    session.reload();
  }

  const catalogs = [...new Set(tables.map((table) => table.catalog))];
  const fallback = checkup.data?.catalog ?? (catalogs.length === 1 ? catalogs[0] : catalogs.find((name) => name === 'local'));
  const catalog = /** @type {string | undefined} */ (shown.catalog);
  const catalogChoices = stored.catalog
    ? [...new Set([...catalogs, stored.catalog])]
    : [['', fallback ? `None named: it reads ${fallback}` : 'None named'], ...catalogs];
  const choices = tableChoices(tables, catalog || fallback);
  /** @param {import('./parts.js').Part} part */
  const editorOf = (part) => (part.name === 'tables'
    ? html`<${TableEditor} part=${part} items=${shown.tables} stored=${stored.tables} loaded=${tables} catalog=${catalog || fallback}
        choices=${choices} onChange=${change('tables')} />`
    : html`<${PartEditor} part=${part} items=${shown[part.name] ?? []} tables=${choices} onChange=${change(part.name)} />`);
  const beside = html`
    <span class="muted grow">${drafts.has(agent) ? 'You have edits that are not saved.' : `Version ${version}`}</span>
    ${drafts.has(agent) && html`<button type="button" onClick=${() => setDraft(agent)}>Discard</button>`}`;
  const diagnostics = html`<${Action} work=${() => send('GET', `${address}/diagnostics`).then(save)}>↓ Diagnostics<//>`;
  return html`
    <${AgentPage} agent=${agent} actions=${diagnostics}>
      <${Async} of=${loaded}>${() => html`
        <div class="long-form">
          <${Form} submit="Save to the sandbox" onSubmit=${store} beside=${beside}>
            <${Conflicts} agent=${agent} conflicts=${conflicts} />
            <${Warnings} version=${version} warnings=${checkup.data?.warnings} />
            <div class="card stack tight">
              <${Field} label="Description" value=${shown.description} onValue=${change('description')} />
              <div class="columns">
                <${Field} label="Catalog" value=${catalog} onValue=${change('catalog')} choices=${catalogChoices}
                  disabled=${!session.me.admin} hint=${!session.me.admin && 'Only an admin can change it.'} />
                <${DialectField} value=${shown.dialect === 'duckdb' ? '' : shown.dialect} onValue=${change('dialect')} />
              </div>
              <${IgnoreCase} value=${shown.ignore_case} onValue=${change('ignore_case')} />
            </div>
            ${shown.connection && html`<${Connection} connection=${shown.connection} />`}
            ${parts.map(editorOf)}
          <//>
        </div>`}
      <//>
    <//>`;
}
