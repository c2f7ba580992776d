import { html } from '../html.js';
import { useSession } from '../session.js';
import { Check } from '../ui/Check.js';
import { HiddenColumns } from './HiddenColumns.js';
import { PartEditor } from './PartEditor.js';

/** @typedef {import('./HiddenColumns.js').AgentTable} AgentTable */

/** @param {Table} table @param {string} written */
function isNamed({ catalog, schema, name }, written) {
  return [name, `${schema}.${name}`, `${catalog}.${name}`, `${catalog}.${schema}.${name}`]
    .some((spelling) => spelling.toLowerCase() === written.toLowerCase());
}

/**
 * An agent's tables. With no list it has its whole catalog, and with an empty one nothing.
 * @param {{part: import('./parts.js').Part, items?: AgentTable[], stored?: AgentTable[], loaded: Table[], catalog?: string,
 *   choices: [string, string][], onChange: (items?: unknown[]) => void}} props
 */
export function TableEditor({ part, items, stored, loaded, catalog = '', choices, onChange }) {
  const { me } = useSession();
  /** @param {string} [name] */
  const find = (name = '') =>
    loaded.find((table) => isNamed(table, name) && (name.split('.').length === 3 || table.catalog.toLowerCase() === catalog.toLowerCase()));
  /** @param {AgentTable} table @param {(table: AgentTable) => void} change */
  const more = (table, change) => html`
    <${HiddenColumns} table=${table} stored=${stored?.find(({ name }) => name === table.name)} loaded=${find(table.name)} onChange=${change} />`;
  /** @param {boolean} whole */
  const takeWhole = (whole) => onChange(whole ? undefined : stored ?? choices.map(([name]) => ({ name })));
  return html`
    <${PartEditor} part=${part} items=${items ?? []} tables=${choices} more=${more} onChange=${onChange}>
      <${Check} label="Every table of its catalog, also those that are loaded later" value=${!items} onValue=${takeWhole}
        disabled=${!me.admin && Boolean(stored)} />
      ${items?.length === 0 && html`<p class="small muted">The list is empty, so it can read nothing.</p>`}
      ${!items && html`<p class="small muted">To hide a column, untick this and list the tables.</p>`}
    <//>`;
}
