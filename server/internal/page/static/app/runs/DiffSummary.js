import { html } from '../html.js';
import { worded } from '../options.js';
import { Facts } from '../ui/Facts.js';
import { accuracy, counted, figure, named } from '../words.js';
import { timingChanges } from './timing.js';

/** @param {RunDiff | null} diff */
export const pauseOfDiff = (diff) => (diff && [diff.before, diff.after].some(({ status }) => status === 'running') ? 1000 : 0);

/** @param {Run} run */
const unfinished = ({ id, status, summary: { total, pending } }) => pending > 0 && html`
  <p class="notice info">
    ${status === 'running' && html`<span class="spinner" /> `}
    <a href="#/runs/${id}">Run ${id}</a> is ${status}: ${figure(total - pending)} of ${figure(total)} graded.
  </p>`;

/** It draws no conclusion until both runs have ended. @param {{diff: RunDiff}} props */
export function DiffSummary({ diff }) {
  const { before, after, fixed, broken, undecided, unchanged, conclusion, changes, timing } = diff;
  const shared = fixed.length + broken.length + undecided.length + unchanged;
  const counts = { Fixed: fixed.length, Broken: broken.length, Undecided: undecided.length, Unchanged: unchanged };
  return html`
    <dl class="facts">
      <div>
        <dt class="caption">Accuracy on the ${counted(shared, 'question')} of both, from run ${before.id} to ${after.id}</dt>
        <dd class="figure">${accuracy(diff.shared_before)} → ${accuracy(diff.shared_after)}</dd>
      </div>
      ${Object.entries(counts).map(([name, n]) => html`<div><dt class="caption">${name}</dt><dd class="figure">${figure(n)}</dd></div>`)}
    </dl>
    ${timing && html`<${Facts} facts=${timingChanges(timing)} />`}
    ${before.summary.pending + after.summary.pending ? [before, after].map(unfinished) : html`<p class="notice info" role="status">${conclusion}</p>`}
    <ul class="stack tight" aria-label="What changed">
      ${changes.map(({ what, message }) => html`<li class="words"><span class="badge plain">${named(what)}</span> ${worded(message)}</li>`)}
      ${!changes.length && html`<li class="muted">The data, agent, rules and judge are the same.</li>`}
      ${after.with && after.notes?.map((note) => html`
        <li class="words"><span class="badge plain">Note</span> ${worded(note)}</li>`)}
    </ul>`;
}
