// A question as its form holds it: a value for each control.
import { assignments } from '../words.js';

/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @param {Partial<Question>} question */
export const draftOf = (question = {}) => ({
  question: question.question ?? '',
  phrasings: '',
  conversation: question.conversation ?? '',
  expected_sql: question.expected_sql ?? '',
  expected_result: question.expected_result ?? [],
  expected_answer: question.expected_answer ?? '',
  catalog: question.catalog ?? '',
  parameters: assignments(question.parameters),
  as_of: question.as_of ?? '',
  digits: String(question.digits ?? ''),
  extra_columns: question.extra_columns ?? '',
  ordered: String(question.ordered ?? ''),
  expect: question.expect === 'refusal',
  unconfirmed: Boolean(question.unconfirmed),
  note: question.note ?? '',
  tags: question.tags?.join(', ') ?? '',
});

/** @param {string} text @param {string} separator */
const listOf = (text, separator) => text.split(separator).map((item) => item.trim()).filter(Boolean);

/** @param {Draft} draft @param {string} [group] */
export const bodyOf = (draft, group) => ({
  ...Object.fromEntries(Object.entries(draft).filter(([, value]) => typeof value !== 'string' || value.trim())),
  group,
  expect: draft.expect ? 'refusal' : undefined,
  expected_result: draft.expected_result.length ? draft.expected_result : undefined,
  ordered: draft.ordered ? draft.ordered === 'true' : undefined,
  digits: Number(draft.digits),
  tags: listOf(draft.tags, ','),
  phrasings: listOf(draft.phrasings, '\n'),
});

/** The fields of a draft that differ from an earlier one. @param {Draft} draft @param {Draft} since @returns {Partial<Draft>} */
export const editsOf = (draft, since) => Object.fromEntries(
  Object.entries(draft).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(since, name))),
);
