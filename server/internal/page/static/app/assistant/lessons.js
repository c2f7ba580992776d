import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { Sql } from '../ui/Sql.js';
import { SqlEditor } from '../ui/SqlEditor.js';

/**
 * A proposal's lesson, whichever its kind. part is the list of an agent's that takes it.
 * @typedef {{noun: string, part: string, item: unknown, shown: Children, fields: Children, edited: (values: Fields) => object}} Lesson
 */

/** @param {string} text @param {string} [sql] */
const shown = (text, sql) => html`<p class="notice plain words">${text}</p>${sql && html`<${Sql} sql=${sql} />`}`;

/** @param {NonNullable<Proposal['example']>} example @returns {Lesson} */
const ofExample = (example) => ({
  noun: 'an example query', part: 'examples', item: example, shown: shown(example.question, example.sql),
  fields: html`
    <${Field} name="question" label="Question" value=${example.question} long required />
    <${SqlEditor} name="sql" label="Query" value=${example.sql} required />`,
  edited: (values) => ({ example: { ...example, ...values } }),
});

/** @param {NonNullable<Proposal['term']>} term @returns {Lesson} */
const ofTerm = (term) => ({
  noun: 'a term', part: 'expressions', item: term,
  shown: shown([`“${term.name}”${term.synonyms ? `, for questions that say ${term.synonyms.join(' or ')}` : ''}.`, term.description].join(' '), term.sql),
  fields: html`
    <${Field} name="name" label="Term" value=${term.name} required />
    <${Field} name="synonyms" label="Words that call for it" hint="Parted by commas." value=${term.synonyms?.join(', ')} />
    <${Field} name="description" label="Meaning" value=${term.description} />
    <${SqlEditor} name="sql" label="SQL" value=${term.sql} required />`,
  edited: ({ synonyms = '', ...values }) => ({ term: { ...values, synonyms: synonyms.split(',').map((word) => word.trim()).filter(Boolean) } }),
});

/** @param {NonNullable<Proposal['join']>} join @returns {Lesson} */
const ofJoin = (join) => ({
  noun: 'a join', part: 'joins', item: join, shown: shown(`${join.left} with ${join.right}`, join.condition),
  fields: html`
    <${Field} name="left" label="Left table" value=${join.left} required />
    <${Field} name="right" label="Right table" value=${join.right} required />
    <${Field} name="condition" label="Condition" value=${join.condition} required />`,
  edited: (values) => ({ join: { ...join, ...values } }),
});

/** @param {string} instruction @returns {Lesson} */
const ofInstruction = (instruction) => ({
  noun: 'an instruction', part: 'instructions', item: instruction, shown: shown(instruction),
  fields: html`<${Field} name="instruction" label="Instruction" value=${instruction} long required />`,
  edited: (values) => values,
});

/** @param {Proposal} proposal */
export function lessonOf({ example, term, join, instruction = '' }) {
  if (example) return ofExample(example);
  if (term) return ofTerm(term);
  return join ? ofJoin(join) : ofInstruction(instruction);
}
