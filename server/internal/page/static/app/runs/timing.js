// How the times and tokens of an agent's answers are written.
import { figure } from '../words.js';

/** @param {number} seconds */
const duration = (seconds) => (seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`);

/** @param {TokenUse} tokens */
const mean = ({ input, output, answers }) => figure(Math.round((input + output) / answers));

/** @param {Timing} [timing] */
export function timingFacts(timing) {
  if (!timing) return {};
  const { median_seconds, p95_seconds, tokens, answers } = timing;
  const partly = tokens && tokens.answers < answers ? ` (given for ${figure(tokens.answers)} of ${figure(answers)})` : '';
  return {
    'Time to answer': `Median ${duration(median_seconds)}, 95th percentile ${duration(p95_seconds)}`,
    Tokens: tokens && `${figure(tokens.input)} in, ${figure(tokens.output)} out, ${mean(tokens)} an answer${partly}`,
  };
}

/** @param {{before: Timing, after: Timing}} timing */
export const timingChanges = ({ before, after }) => ({
  'Median time to answer': `${duration(before.median_seconds)} → ${duration(after.median_seconds)}`,
  '95th percentile': `${duration(before.p95_seconds)} → ${duration(after.p95_seconds)}`,
  'Tokens an answer': before.tokens && after.tokens && `${mean(before.tokens)} → ${mean(after.tokens)}`,
});
