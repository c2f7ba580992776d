import { html } from '../html.js';
import { worded } from '../options.js';
import { named } from '../words.js';
import { VerdictBadge } from './VerdictBadge.js';

/** @param {Run} run @param {Side} side */
const cell = (run, { number, verdict }) => html`
  <td class="fit">${verdict ? html`<a href="#/runs/${run.id}/results/${number}"><${VerdictBadge} verdict=${verdict} /></a>` : html`<span class="muted">Not graded</span>`}</td>`;

/** @param {{diff: RunDiff, shifts: Shift[]}} props */
export function Shifts({ diff: { before, after }, shifts }) {
  if (!shifts.length) return null;
  return html`
    <table class="list">
      <thead><tr><th>Outcome</th><th>Question</th><th class="fit">Run ${before.id}</th><th class="fit">Run ${after.id}</th></tr></thead>
      <tbody>
        ${shifts.map((shift) => html`
          <tr key=${shift.id}>
            <td class="fit"><strong>${named(shift.outcome)}</strong></td>
            <td>
              <p class="clamp">${shift.question}</p>
              <p class="small muted clamp">${worded(shift.after.explanation ?? '')}</p>
              ${shift.after.fix && html`<p class="small clamp">${shift.after.fix}</p>`}
            </td>
            ${cell(before, shift.before)}${cell(after, shift.after)}
          </tr>`)}
      </tbody>
    </table>`;
}
