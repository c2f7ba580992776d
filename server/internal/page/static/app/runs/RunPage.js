import { path, varied } from '../address.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Async } from '../ui/Async.js';
import { Facts } from '../ui/Facts.js';
import { Page } from '../ui/Page.js';
import { Problem } from '../ui/Problem.js';
import { assignments, accuracy, agentOf, counted, dotted, figure, named, today, when } from '../words.js';
import { Calibrate } from './Calibrate.js';
import { Regrade } from './Regrade.js';
import { ResultList } from './ResultList.js';
import { RunActions } from './RunActions.js';
import { RunCauses } from './RunCauses.js';
import { RunStatus } from './RunStatus.js';
import { TagScores } from './TagScores.js';
import { timingFacts } from './timing.js';
import { historyOf } from './Trend.js';
import { Trust } from './Trust.js';
import { VerdictBar } from './VerdictBar.js';

/** Only a failure is an error. @param {Run} run */
function whyStopped({ status, message = '' }) {
  if (status === 'failed') return html`<${Problem} error=${message} />`;
  const cause = message && `: ${worded(message).replace(/\.$/, '')}`;
  const next = status === 'paused' ? '“Resume” grades the rest.' : '“Run again” can take the questions that are left.';
  return html`<p class="notice words ${status === 'paused' ? 'needs_review' : 'info'}">This run is ${status}${cause}. ${next}</p>`;
}

/** @param {Run} run */
function score(run) {
  const { summary, agreement } = run;
  const outlook = summary.pending ? `${figure(summary.total - summary.pending)} of ${figure(summary.total)} graded` : summary.needs_review ? 'until reviewed' : `of ${counted(summary.total, 'question')}`;
  return html`
    <section class="card stack" aria-label="Score">
      <div class="row spread">
        <p role="status"><span class="figure">${accuracy(summary)}</span> <span class="muted">accuracy, ${outlook}</span></p>
        <p class="row">${run.status === 'running' && html`<span class="spinner" />`}<${RunStatus} status=${run.status} /></p>
      </div>
      <${VerdictBar} summary=${summary} link=${(/** @type {Verdict} */ verdict) => varied({ verdict, reason: '', cause: '' })} />
      ${run.message && whyStopped(run)}
      ${run.statistics && html`<${Trust} statistics=${run.statistics} />`}
      ${run.notes?.map((note) => html`<p class="notice info">${worded(note)}</p>`)}
      <${Facts} facts=${{
        Answers: agentOf(run) || 'Recorded',
        Benchmark: run.benchmark_version && `As in v${run.benchmark_version}`,
        Mode: named(run.mode),
        Rules: run.mode === 'chat' && run.rules,
        Judge: run.mode === 'agent' && run.model,
        Catalog: run.catalog,
        Dialect: run.dialect,
        'As of': today(run),
        Case: run.ignore_case && 'Ignored',
        Digits: run.chosen.digits,
        'Extra columns': run.chosen.extra_columns,
        Parameters: assignments(run.parameters),
        Took: run.seconds > 0 && `${run.seconds.toFixed(1)} s`,
        ...timingFacts(run.timing),
        'Against the labels': agreement && `${agreement.agreed} of ${agreement.decided} decided agree; ${counted(agreement.false_goods, 'false good')}, ${counted(agreement.false_bads, 'false bad')}`,
      }} />
      ${run.tags && html`<${TagScores} tags=${run.tags} />`}
      <div class="row actions ruled">
        <a class="button quiet" href="#/runs/${run.id}/compare">Compare with another run</a>
        <a class="button quiet" href=${historyOf(run.series)}>History</a>
        ${!summary.pending && html`<${Regrade} run=${run} />`}
        ${run.mode === 'agent' && !summary.pending && html`<${Calibrate} run=${run} />`}
        ${summary.bad > 0 && html`<a class="button quiet" href="#/runs/${run.id}/causes">Propose what to teach the agent</a>`}
      </div>
    </section>`;
}

/** @param {Route} route */
export function RunPage({ params, query }) {
  /** @type {Loaded<Run>} */
  const loaded = useGet(path`/runs/${params.run}?limit=1`, (run) => (run.status === 'running' ? 700 : 0));
  const run = loaded.data;
  return html`
    <${Page} title=${dotted(`Run ${params.run}`, run?.name)} back=${['#/runs', 'Runs']} about=${run && dotted(when(run.created_at), run.author)}
      actions=${run && html`<${RunActions} run=${run} onChange=${loaded.reload} />`}>
      <${Async} of=${loaded}>${(/** @type {Run} */ run) => html`
        ${score(run)}
        <${RunCauses} run=${run} chosen=${query.cause} />
        <${ResultList} run=${run} query=${query} />`}
      <//>
    <//>`;
}
