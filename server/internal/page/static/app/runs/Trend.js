import { withQuery } from '../address.js';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Chart } from '../ui/Chart.js';
import { accuracy, counted, dotted, range, when } from '../words.js';

const mostLines = 6;

/** @param {string} name */
export const historyOf = (name) => withQuery('#/runs/history', { name });

/** One line for each history. @param {{histories: RunHistory[]}} props */
export function Lines({ histories }) {
  const steps = histories.flatMap((history) => history.steps).sort((a, b) => a.run.id - b.run.id);
  /** @param {RunHistory} history */
  const seriesOf = (history) => ({
    label: dotted(history.name, counted(history.shared, 'question')),
    data: steps.map((step) => (history.steps.includes(step) ? range(step.shared)[0] : null)),
  });
  return html`
    <div class="row spread">
      <h2>Accuracy over time</h2>
      <p class="small muted">On the questions that a line’s runs share. Answers to review count as not right.</p>
    </div>
    <${Chart} type="line" percent label="The accuracy of the runs in the table below"
      labels=${steps.map(({ run }) => `Run ${run.id}`)}
      details=${steps.map(({ run, shared }) => dotted(accuracy(shared), when(run.created_at)))}
      series=${histories.map(seriesOf)} />`;
}

/** @param {{runs: Run[]}} props The newest first. */
export function Trend({ runs }) {
  const finished = runs.filter(({ summary }) => !summary.pending);
  const names = [...new Set(finished.map(({ series }) => series))]
    .filter((name) => finished.filter(({ series }) => series === name).length > 1).slice(0, mostLines);
  // A history reads every result of its runs, so it is loaded anew only when a score has changed.
  const key = JSON.stringify(finished.map(({ id, summary }) => [id, summary]));
  /** @type {Loaded<(RunHistory | null)[]>} */
  const loaded = useLoad(key, () => Promise.all(names.map((name) => get(withQuery('/history', { name })).catch(() => null))));
  const histories = (loaded.data ?? []).flatMap((history) => (history && history.steps.length > 1 ? [history] : [])).reverse();
  if (!histories.length) return null;
  return html`
    <section class="card stack tight">
      <${Lines} histories=${histories} />
      <p class="row small">${histories.map(({ name }) => html`<a class="words" href=${historyOf(name)}>History of ${name}</a>`)}</p>
    </section>`;
}
