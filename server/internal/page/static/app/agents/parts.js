import { assignments, named } from '../words.js';

/**
 * The lists of an agent's context that the page edits. An item with no fields is a text, or with hasIds an id and a text.
 * @typedef {{sql?: boolean, table?: boolean, spell?: typeof assignments}} Kind
 * @typedef {Kind & {name: string, label: string, required?: boolean}} ItemField
 * @typedef {{name: string, title: string, noun: string, about: string, hasIds?: boolean, fields?: ItemField[]}} Part
 * @type {Part[]}
 */
export const parts = [
  {
    name: 'instructions', title: 'Instructions', noun: 'instruction', hasIds: true,
    about: 'Rules in plain words, such as when the fiscal year starts.',
  },
  {
    name: 'examples', title: 'Example queries', noun: 'example', about: 'The agent is shown those that are most like a question.',
    fields: [
      { name: 'question', label: 'Question', required: true },
      { name: 'guidance', label: 'When to use it' },
      { name: 'parameters', label: 'Default parameters', spell: assignments },
      { name: 'sql', label: 'Query', sql: true, required: true },
    ],
  },
  { name: 'sample_questions', title: 'Sample questions', noun: 'sample question', about: 'The chat offers these to start with.' },
  {
    name: 'expressions', title: 'Terms', noun: 'term', about: 'Measures and filters, in SQL.',
    fields: [
      { name: 'name', label: 'Term', required: true },
      { name: 'description', label: 'Meaning' },
      { name: 'sql', label: 'SQL', sql: true, required: true },
      { name: 'filter', label: 'Counts only rows where', sql: true },
    ],
  },
  {
    name: 'tables', title: 'Tables', noun: 'table',
    about: 'What the agent and its users can read.',
    fields: [{ name: 'name', label: 'Table', table: true, required: true }, { name: 'description', label: 'What it holds' }],
  },
  {
    name: 'joins', title: 'Joins', noun: 'join', about: 'How two tables belong together.',
    fields: [
      { name: 'left', label: 'Left table', table: true, required: true },
      { name: 'right', label: 'Right table', table: true, required: true },
      { name: 'condition', label: 'Condition', required: true },
    ],
  },
  { name: 'functions', title: 'Functions', noun: 'function', about: 'The saved functions that it may call, by name.' },
];

/** @param {string} name A field of a definition. */
export const titleOf = (name) => parts.find((part) => part.name === name)?.title ?? named(name);

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** A definition as the form edits it, in which an instruction carries its id. @param {Definition} definition @returns {Definition} */
export function inForm({ instruction_ids: ids, ...definition }) {
  const texts = /** @type {string[] | undefined} */ (definition.instructions);
  return texts ? { ...definition, instructions: texts.map((text) => ({ id: Object(ids)[text], text })) } : definition;
}

/** The reverse of inForm. @param {Definition} definition @returns {Definition} */
export function fromForm(definition) {
  const items = /** @type {{id?: string, text: string}[] | undefined} */ (definition.instructions);
  if (!items) return definition;
  const ids = Object.fromEntries(items.filter(({ id }) => id).map(({ id, text }) => [text, id]));
  return { ...definition, instructions: items.map(({ text }) => text), instruction_ids: ids };
}
