import { varied } from '../address.js';
import { html } from '../html.js';
import { Facts } from '../ui/Facts.js';
import { accuracy, counted, figure } from '../words.js';

/** @param {Consistency} [consistency] */
const agreeing = (consistency) => consistency && `Agree on ${figure(consistency.consistent)} of ${counted(consistency.questions, 'question')}`;

/** How far a run's accuracy can be trusted. @param {{statistics: Statistics}} props */
export function Trust({ statistics: { interval, clusters, phrasings, repeats, luck, extra_columns: extra } }) {
  return html`
    <${Facts} facts=${{
      '95% interval': `${Math.floor(100 * interval.low)}–${Math.ceil(100 * interval.high)}%, over ${counted(clusters, 'distinct question')}`,
      Phrasings: agreeing(phrasings),
      Repeats: agreeing(repeats),
      'Lucky passes': luck && luck.tried + luck.untried > 0 && html`
        <${luck.lucky ? 'a' : 'span'} href=${luck.lucky ? varied({ verdict: '', reason: '', cause: '', warning: 'lucky_pass' }) : undefined}>${figure(luck.lucky)} of ${figure(luck.tried)} tried<//>
        ${luck.untried > 0 && `; ${figure(luck.untried)} not tried`}`,
      'Bad for extra columns alone': extra && html`
        <a href=${varied({ verdict: 'bad', reason: 'extra_columns', cause: '', warning: '' })}>${counted(extra.count, 'answer')}</a>
        ${`; ${accuracy(extra.if_allowed)} accuracy if they are allowed`}`,
    }} />`;
}
