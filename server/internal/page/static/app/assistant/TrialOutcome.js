import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { DiffSummary, pauseOfDiff } from '../runs/DiffSummary.js';
import { Shifts } from '../runs/Shifts.js';
import { Async } from '../ui/Async.js';
import { accuracy, figure } from '../words.js';

const mostShown = 10;

/** @param {string} title @param {DiffPart} part */
const partRow = (title, { question_ids: { length }, before, after, fixed, broken }) => html`
  <tr>
    <td>${title}</td>
    <td class="number">${figure(length)}</td>
    <td class="number fit">${length ? `${accuracy(before)} → ${accuracy(after)}` : '–'}</td>
    <td class="number">${figure(fixed)}</td>
    <td class="number">${figure(broken)}</td>
  </tr>`;

/** @param {TrialOutcome} outcome */
const parts = ({ made_from, others }) => html`
  <table class="list middle">
    <thead><tr><th>Questions</th>${['Count', 'Accuracy', 'Fixed', 'Broken'].map((name) => html`<th class="number">${name}</th>`)}</tr></thead>
    <tbody>${partRow('That it was made from', made_from)}${partRow('The others', others)}</tbody>
  </table>`;

/** @param {{address: string, before: number, after: number}} props address is the proposal's. */
export function TrialOutcome({ address, before, after }) {
  return html`
    <div class="stack ruled">
      <div class="row spread"><h3>The benchmark, without it and with it</h3><a class="small" href="#/runs/${after}/compare?baseline=${before}">Compare in full</a></div>
      <${Async} of=${useGet(`${address}/trial`, pauseOfDiff)}>${(/** @type {TrialOutcome} */ diff) => html`
        <${DiffSummary} diff=${diff} />
        ${parts(diff)}
        <${Shifts} diff=${diff} shifts=${['broken', 'fixed'].flatMap((outcome) => diff.questions.filter((shift) => shift.outcome === outcome)).slice(0, mostShown)} />`}
      <//>
    </div>`;
}
