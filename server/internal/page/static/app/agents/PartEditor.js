import { useLayoutEffect, useRef } from 'preact/hooks';
import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { capital } from '../words.js';

/**
 * A name that is not among the tables stays a choice, so that it is not changed unseen.
 * @param {[string, string][]} tables
 * @param {string} [name]
 */
function choicesFor(tables, name) {
  const unlisted = name && !tables.some(([known]) => known === name);
  return [['', 'Choose…'], ...tables, ...(unlisted ? [name] : [])];
}

/**
 * An item keeps the fields that are not shown. more draws further controls of an item, and the children stand above the list.
 * @typedef {import('./parts.js').Part} Part
 * @param {{part: Part, items: any[], tables: [string, string][], onChange: (items: unknown[]) => void,
 *   more?: (item: any, change: (item: unknown) => void) => Children, children?: Children}} props
 */
export function PartEditor({ part: { title, noun, about, hasIds, fields }, items, tables, onChange, more, children }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const adding = useRef(false);
  useLayoutEffect(() => {
    const field = adding.current && list.current?.querySelector('li:last-child :is(input, textarea, select)');
    if (field instanceof HTMLElement) field.focus();
    adding.current = false;
  });
  /** @param {string} text @param {object} [was] */
  const textItem = (text, was) => (hasIds ? { ...was, text } : text);
  function add() {
    adding.current = true;
    onChange([...items, fields ? {} : textItem('')]);
  }
  /** @param {any} item @param {number} i */
  function editor(item, i) {
    if (!fields) {
      return html`<${Field} label="${capital(noun)} ${i + 1}" long required value=${hasIds ? item.text : item}
        onValue=${(/** @type {string} */ text) => onChange(items.with(i, textItem(text, item)))} />`;
    }
    /** @param {import('./parts.js').ItemField} field */
    const control = ({ name, label, sql, table, required, spell }) => html`
      <${sql ? SqlEditor : Field} label=${label} required=${required} value=${spell ? spell(item[name]) : item[name]}
        choices=${table && choicesFor(tables, item[name])}
        onValue=${(/** @type {string} */ text) => onChange(items.with(i, { ...item, [name]: text }))} />`;
    return html`<div class="columns">${fields.filter(({ sql }) => !sql).map(control)}</div>${fields.filter(({ sql }) => sql).map(control)}`;
  }
  return html`
    <section class="card stack">
      <div class="row spread">
        <div class="grow"><h2>${title}</h2><p class="small muted">${about}</p></div>
        <button type="button" onClick=${add}>Add ${noun}</button>
      </div>
      ${children}
      ${items.length > 0 && html`
        <ul class="stack" ref=${list}>
          ${items.map((item, i) => html`
            <li class="item row">
              <div class="stack tight grow">${editor(item, i)}${more?.(item, (changed) => onChange(items.with(i, changed)))}</div>
              <button type="button" class="quiet" aria-label="Remove ${noun} ${i + 1}" onClick=${() => onChange(items.toSpliced(i, 1))}>Remove</button>
            </li>`)}
        </ul>`}
    </section>`;
}
