import { varied } from '../address.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Facts } from '../ui/Facts.js';
import { counted, figure, named } from '../words.js';

/** @param {Consistency} [consistency] */
const agreeing = (consistency) => consistency && `Agree on ${figure(consistency.consistent)} of ${counted(consistency.questions, 'question')}`;

/** How far a run's accuracy can be trusted. @param {{statistics: Statistics, doubts?: Doubt[]}} props */
export function Trust({ statistics: { interval, clusters, phrasings, repeats, luck }, doubts = [] }) {
  /** @param {Doubt} doubt */
  const notice = ({ code, count, message }) => html`
    <p class="notice needs_review words">
      <a href=${varied({ verdict: 'good', warning: code })}>${named(code)}: ${counted(count, 'good answer')} in doubt.</a>
      ${` ${worded(message)}`}
    </p>`;
  return html`
    <${Facts} facts=${{
      '95% interval': `${Math.floor(100 * interval.low)}–${Math.ceil(100 * interval.high)}%, over ${counted(clusters, 'distinct question')}`,
      Phrasings: agreeing(phrasings),
      Repeats: agreeing(repeats),
      'Lucky passes': luck && html`
        <${luck.lucky ? 'a' : 'span'} href=${luck.lucky ? varied({ warning: 'lucky_pass' }) : undefined}>${figure(luck.lucky)} of ${figure(luck.tried)} tried<//>
        ${luck.untried > 0 && `; ${figure(luck.untried)} could not be`}`,
    }} />
    ${doubts.filter(({ code }) => code !== 'lucky_pass' || !luck).map(notice)}`;
}
