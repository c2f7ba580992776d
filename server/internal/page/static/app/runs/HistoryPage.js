import { onPage, withQuery } from '../address.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { accuracy, agentOf, counted, dotted, figure, verdicts, when } from '../words.js';
import { Lines } from './Trend.js';

/** @param {HistoryStep} step @param {number} i @param {HistoryStep[]} steps */
const stepRow = ({ run, shared, fixed, broken, changes }, i, steps) => html`
  <tr key=${run.id}>
    <td class="number fit muted">${run.id}</td>
    <td>
      <a class="name" href="#/runs/${run.id}">${run.name}</a>
      <p class="small muted words">${dotted(agentOf(run), when(run.created_at))}</p>
      ${changes.map(({ message }) => html`<p class="small words">${worded(message)}</p>`)}
    </td>
    <td class="fit">${i > 0 && html`
      <a href="#/runs/${run.id}/compare?baseline=${steps[i - 1].run.id}">${figure(fixed)} fixed, ${figure(broken)} broken</a>`}</td>
    <td class="number fit"><strong>${accuracy(shared)}</strong></td>
  </tr>`;

/** @param {Side | null} side @param {Run} run */
function mark(side, run) {
  if (!side?.verdict) return html`<span class="muted" title="Run ${run.id} did not ask it">·</span>`;
  const { sign, word } = verdicts[side.verdict];
  const label = `Run ${run.id}: ${word}`;
  return html`<a class="badge ${side.verdict}" href="#/runs/${run.id}/results/${side.number}" title=${label} aria-label=${label}>${sign}</a>`;
}

/** @param {RunHistory} history @param {Route['query']} query */
function questionsOf({ steps, questions }, query) {
  const shown = query.show === 'flips' ? questions.filter(({ flips }) => flips) : questions;
  const sorted = [...shown].sort((a, b) => b.flips - a.flips);
  return html`
    <div class="row spread">
      <h2>Questions, run by run</h2>
      <${Filter} name="show" label="Show" choices=${[['flips', 'Only those that flipped']]} />
    </div>
    ${!sorted.length ? html`<${Empty} title="No question has been both good and bad" />` : html`
      <table class="list middle">
        <thead><tr><th>Question</th><th>Verdicts, the oldest first</th><th class="number">Flips</th></tr></thead>
        <tbody>
          ${onPage(sorted, query).map((track) => html`
            <tr key=${track.id}>
              <td class="words">${track.question}</td>
              <td><p class="row marks">${track.verdicts.map((side, i) => mark(side, steps[i].run))}</p></td>
              <td class="number fit">${track.flips || ''}</td>
            </tr>`)}
        </tbody>
      </table>
      <${Pager} total=${sorted.length} />`}`;
}

/** @param {Route} route */
export function HistoryPage({ query }) {
  /** @type {Loaded<RunHistory>} */
  const loaded = useGet(withQuery('/history', { name: query.name }));
  return html`
    <${Page} title=${dotted('History', query.name)} back=${['#/runs', 'Runs']}
      about="An answer that came again has its latest review and ground truth in every run, so only the agent moves the line.">
      <${Async} of=${loaded}>${(/** @type {RunHistory} */ history) => html`
        ${history.steps.length > 1 && html`<section class="card stack tight"><${Lines} histories=${[history]} /></section>`}
        <table class="list">
          <thead><tr><th class="number">Run</th><th>What changed</th><th>Since the run before</th><th class="number">Accuracy</th></tr></thead>
          <tbody>${history.steps.map(stepRow)}</tbody>
        </table>
        ${history.left_out.map(({ run, why }) => html`<p class="small muted"><a href="#/runs/${run}">Run ${run}</a> is left out, as ${why}.</p>`)}
        ${history.earlier > 0 && html`<p class="small muted">This does not go back to ${counted(history.earlier, 'older run')}.</p>`}
        ${questionsOf(history, query)}`}
      <//>
    <//>`;
}
