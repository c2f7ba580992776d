import { assignments, named } from '../words.js';
import { parts, same } from './parts.js';

/** @param {unknown} item @returns {string} */
function spell(item) {
  if (Array.isArray(item)) return item.map(spell).join('; ');
  if (item === true) return 'On';
  if (!item || typeof item !== 'object') return String(item);
  /** @param {[string, any]} field */
  const line = ([name, value]) => `${named(name)}: ${name === 'parameters' ? assignments(value) : spell(value)}`;
  return Object.entries(item).map(line).join('\n');
}

/** The first edit of a benchmark fills in its ids, which is no change. @param {Definition} definition @param {string} name */
const itemsOf = (definition, name) => [definition[name] ?? []].flat().map((item) => spell(name === 'benchmark' ? Object.fromEntries(Object.entries(item).filter(([field]) => field !== 'id')) : item));

/** @param {string[]} items @param {string[]} others */
function without(items, others) {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

/** What each part of a definition lost and gained. @param {Definition} before @param {Definition} after */
export function differences(before, after) {
  return Object.keys({ ...after, ...before }).flatMap((name) => {
    const [was, is] = [itemsOf(before, name), itemsOf(after, name)];
    return same(was, is) ? [] : [{ title: parts.find((part) => part.name === name)?.title ?? named(name), removed: without(was, is), added: without(is, was) }];
  });
}
