// How figures, times and codes are written.
import { choices } from './options.js';

/** @param {number} n */
export const figure = (n) => n.toLocaleString('en');

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${figure(n)} ${noun}${n === 1 ? '' : 's'}`;

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {string} time */
export const when = (time) => clock.format(new Date(time));

/** A name such as sales.csv keeps its case. @param {string} text */
export const capital = (text) => text.replace(/^[a-z](?=[a-z-]*(:? |$))/, (letter) => letter.toUpperCase());

/** Turns a code such as extra_rows into words. @param {string} code */
export const named = (code) => capital(code.replaceAll('_', ' ')).replace(/\bsql\b/i, 'SQL');

/** The reasons whose codes do not read as words. @type {Fields} */
const reasons = {
  matches_rows: 'Matches the rows', contradicts_rows: 'Contradicts the rows', unsupported_claim: 'Says what the rows do not show',
  meets_criteria: 'Meets the note', misses_criterion: 'Misses a demand of the note', no_model: 'Needs a model to judge',
};

/** @param {string} code */
export const reasonInWords = (code) => reasons[code] ?? named(code);

/** @param {...unknown} parts Those that are empty are left out. */
export const dotted = (...parts) => parts.filter(Boolean).join(' · ');

/** The lowest and highest accuracy that a run can still end with, in percent. @param {Summary} summary */
export const range = ({ total, good, bad }) => [good, total - bad].map((n) => (100 * n) / (total || 1));

/** Never rounds to 0 or 100 what is not. @param {Summary} summary */
export function accuracy(summary) {
  const [low, high] = range(summary).map((n) => (n > 0 && n < 100 ? Math.min(Math.max(Math.round(n), 1), 99) : n));
  return low === high ? `${low}%` : `${low}–${high}%`;
}

/** Whom a run asked. @param {Run} run */
export const agentOf = ({ agent, stage, agent_version }) => agent && `${agent}, ${stage} v${agent_version}`;

/** @type {Record<Verdict, {sign: string, word: string}>} */
export const verdicts = {
  good: { sign: '✓', word: 'good' },
  bad: { sign: '✗', word: 'bad' },
  needs_review: { sign: '?', word: 'to review' },
};

/** The warning that is also the reason is left out, as the explanation has said it. @param {Result} result */
export const furtherWarnings = ({ warnings, reason }) => warnings.filter(({ code }) => code !== reason);

/** Writes parameters as they are typed. Text that is being edited stays as it is. @param {Values | string} [values] */
export const assignments = (values = {}) => (typeof values === 'string'
  ? values
  : Object.entries(values).map(([name, value]) => `${name}=${JSON.stringify(value)}`).join('; '));

/** A run's instant in its own time zone: the date, with the time if someone chose one. @param {Run} run */
export function today({ as_of, as_of_given }) {
  const [day, time] = as_of.split('T');
  return as_of_given && !time.startsWith('00:00:00') ? `${day} ${time}` : day;
}

/** @type {Choice[]} */
export const ruleSets = [['', 'Standard'], ['literal', 'Literal'], ['genie', 'Genie'], ['spider', 'Spider'], ['bird', 'BIRD']];

/** @type {Choice[]} */
export const stages = [['sandbox', 'Sandbox'], ['production', 'Production']];

/** @type {Choice[]} */
export const variants = [['', 'As the rules say'], ['0', 'Do not look'], ['8', 'Try 8 variants of the data'], ['30', 'Try 30 variants of the data']];

/** Whether the order of a question's rows counts. @type {[string, string][]} */
export const orders = [['', 'Counts if the question asks for one'], ['true', 'Counts'], ['false', 'Does not count']];

/** @type {Choice[]} */
export const encodings = [['', 'UTF-8'], ...choices.encoding];
