import { html } from '../html.js';
import { Chart } from '../ui/Chart.js';
import { accuracy, counted, dotted, range, when } from '../words.js';

const mostLines = 6;

/** @param {Run} run */
const labelOf = (run) => dotted(
  run.name, counted(run.summary.total, 'question'), run.stage === 'production' && run.stage,
  run.mode === 'agent' ? 'agent mode' : run.rules !== 'standard' && `${run.rules} rules`,
);

/** Runs are alike if they grade the same questions in the same way. @param {Run} run */
const kindOf = (run) => JSON.stringify([
  labelOf(run), run.question_set, run.catalog, run.digits, run.extra_columns, run.ignore_case, run.parameters, run.with,
  run.variants, run.rules === 'standard' && run.rules_edition,
]);

/**
 * The finished runs that have a like one, in lines, so that a subset never looks like a fall.
 * @param {Run[]} runs The newest first.
 */
export function linesOf(runs) {
  /** @type {Map<string, Run[]>} */
  const kinds = new Map();
  for (const run of runs.filter(({ summary }) => !summary.pending)) {
    const kind = kindOf(run);
    kinds.set(kind, [run, ...kinds.get(kind) ?? []]);
  }
  return [...kinds.values()].filter((line) => line.length > 1).slice(0, mostLines).reverse();
}

/** @param {{runs: Run[]}} props The newest first. */
export function Trend({ runs }) {
  const lines = linesOf(runs);
  if (!lines.length) return null;
  const drawn = lines.flat().sort((a, b) => a.id - b.id);
  /** @param {Run[]} line */
  function seriesOf(line) {
    const hasNamesake = lines.some((other) => other !== line && labelOf(other[0]) === labelOf(line[0]));
    const label = dotted(labelOf(line[0]), hasNamesake && `from run ${line[0].id}`);
    return { label, data: drawn.map((run) => (line.includes(run) ? range(run.summary)[0] : null)) };
  }
  return html`
    <section class="card stack tight">
      <div class="row spread">
        <h2>Accuracy over time</h2>
        <p class="small muted">A line joins runs of the same questions and rules. Answers to review count as not right.</p>
      </div>
      <${Chart} type="line" percent label="The accuracy of the runs in the table below"
        labels=${drawn.map((run) => `Run ${run.id}`)}
        details=${drawn.map((run) => dotted(accuracy(run.summary), when(run.created_at)))}
        series=${lines.map(seriesOf)} />
    </section>`;
}
