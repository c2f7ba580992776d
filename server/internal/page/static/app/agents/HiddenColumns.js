import { html } from '../html.js';
import { Check } from '../ui/Check.js';

/** @typedef {{name: string, hidden?: boolean, description?: string, synonyms?: string[]}} AgentColumn */
/** @typedef {{name?: string, columns?: AgentColumn[]}} AgentTable */

/** @param {string} a @param {string} b */
const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

/** A column keeps what else is said of it. @param {AgentColumn[]} columns @param {string} name @param {boolean} hidden */
function withMark(columns, name, hidden) {
  const all = columns.some((column) => sameName(column.name, name)) ? columns : [...columns, { name }];
  const marked = all.map((column) => (sameName(column.name, name) ? { ...column, hidden: hidden || undefined } : column));
  return marked.filter((column) => column.hidden || column.description || column.synonyms);
}

/**
 * A box for each column of one of an agent's tables. An editor is not sent the columns that are hidden from her,
 * so those come from the table as it is stored.
 * @param {{table: AgentTable, stored?: AgentTable, loaded?: Table, onChange: (table: AgentTable) => void}} props
 */
export function HiddenColumns({ table, stored, loaded, onChange }) {
  const columns = table.columns ?? [];
  const hidden = columns.filter((column) => column.hidden).map(({ name }) => name);
  const known = [...loaded?.columns ?? [], ...[...stored?.columns ?? [], ...columns].filter((column) => column.hidden)];
  const names = known.map(({ name }) => name).filter((name, i, all) => all.findIndex((other) => sameName(other, name)) === i);
  if (!names.length) return null;
  /** @param {string} name */
  const box = (name) => html`
    <${Check} label=${name} aria-label="Hide ${name} of ${table.name}" value=${hidden.some((other) => sameName(other, name))}
      onValue=${(/** @type {boolean} */ on) => onChange({ ...table, columns: withMark(columns, name, on) })} />`;
  return html`
    <details>
      <summary class="words">Hidden columns: ${hidden.join(', ') || 'none'}</summary>
      <p class="small muted">A ticked column does not exist for the agent or its users, not even in its views.</p>
      <div class="checks">${names.map(box)}</div>
    </details>`;
}
