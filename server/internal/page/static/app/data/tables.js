import { getAll } from '../api.js';
import { useLoad } from '../hooks.js';

/** @returns {Loaded<Table[]>} */
export const useTables = () => useLoad('tables', () => getAll('/tables', 'tables'));

/** @param {string} name */
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** A metric view has no rows of its own, so it shows its first measure by its first dimension. @param {Table} table */
export function selectAll({ schema, name, columns, kind, measures = [] }) {
  const from = `FROM ${quoted(schema)}.${quoted(name)}`;
  if (kind !== 'metric view') return `SELECT * ${from}`;
  const dimension = columns.filter((column) => !measures.includes(column.name)).slice(0, 1).map((column) => quoted(column.name));
  const measure = measures.slice(0, 1).map((first) => `MEASURE(${quoted(first)}) AS ${quoted(first)}`);
  return `SELECT ${[...dimension, ...measure].join(', ')} ${from} GROUP BY ALL ORDER BY ALL`;
}
