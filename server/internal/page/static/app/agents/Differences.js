import { path } from '../address.js';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { assignments, named } from '../words.js';
import { same, titleOf } from './parts.js';

const mostLines = 100;

/** Writes a setting, or an item of a list, as text. @param {unknown} item @returns {string} */
export function spell(item) {
  if (Array.isArray(item)) return item.map(spell).join('; ');
  if (item === true) return 'On';
  if (!item || typeof item !== 'object') return String(item);
  /** @param {[string, any]} field */
  const line = ([name, value]) => `${named(name)}: ${name === 'parameters' ? assignments(value) : spell(value)}`;
  const isColumns = (/** @type {[string, any]} */ [name, value]) => name === 'columns' && value[0]?.name;
  return Object.entries(item).filter(([name]) => name !== 'id').flatMap((field) => (isColumns(field) ? field[1].map(spellColumn) : line(field))).join('\n');
}

/** @param {import('./HiddenColumns.js').AgentColumn} column */
function spellColumn({ name, hidden, description, synonyms }) {
  const about = [hidden && 'hidden', description, synonyms && `also called ${synonyms.join(', ')}`];
  return `Column ${name}: ${about.filter(Boolean).join('; ')}`;
}

/** @param {Definition} definition @param {string} name */
function itemsOf(definition, name) {
  if (name === 'tables' && definition.name && !definition.tables) return ['Every table of its catalog'];
  return [definition[name] ?? []].flat().map(spell);
}

/** @param {string[]} items @param {string[]} others */
function without(items, others) {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

/** What each part of a definition lost and gained. @param {Definition} before @param {Definition} after */
function differences(before, after) {
  return Object.keys({ ...after, ...before }).flatMap((name) => {
    const [was, is] = [itemsOf(before, name), itemsOf(after, name)];
    if (name === 'name' || name === 'instruction_ids' || same(was, is)) return [];
    return [{ title: titleOf(name), removed: without(was, is), added: without(is, was) }];
  });
}

/** @param {{removed?: string[], added?: string[]}} props */
export function ChangeList({ removed = [], added = [] }) {
  /** @param {string} word @param {string} tone @param {string[]} texts */
  const lines = (word, tone, texts) => html`
    ${texts.slice(0, mostLines).map((text) => html`
      <li class="notice change ${tone}"><strong class="toned">${word}</strong><span class="words grow">${text}</span></li>`)}
    ${texts.length > mostLines && html`<li class="muted">And ${texts.length - mostLines} more.</li>`}`;
  if (!removed.length && !added.length) return html`<p class="muted">Only the order or the repeats differ.</p>`;
  return html`<ul class="stack tight">${lines('− Removed', 'bad', removed)}${lines('+ Added', 'good', added)}</ul>`;
}

/**
 * What changes from one version of an agent to another. Version 0 is empty. The children stand in if nothing does.
 * @param {{agent: string, from: number, to: number, ignored?: string, children?: Children}} props
 */
export function Differences({ agent, from, to, ignored = '', children }) {
  /** @param {number} version @returns {Promise<Definition>} */
  async function definitionOf(version) {
    if (!version) return {};
    const { definition } = await get(path`/agents/${agent}?version=${version}`);
    return { ...definition, [ignored]: undefined };
  }
  const loaded = useLoad(`${from} ${to}`, async () => differences(await definitionOf(from), await definitionOf(to)));
  /** @param {ReturnType<typeof differences>[number]} change */
  const section = ({ title, ...lines }) => html`
    <section class="card stack tight"><h2>${title}</h2><${ChangeList} ...${lines} /></section>`;
  return html`<${Async} of=${loaded}>${() => (loaded.data?.length ? loaded.data.map(section) : children)}<//>`;
}
