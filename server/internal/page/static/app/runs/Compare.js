import { onPage, path, vary } from '../address.js';
import { get } from '../api.js';
import { useGet, useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { Downloads } from '../ui/Downloads.js';
import { Empty } from '../ui/Empty.js';
import { Field } from '../ui/Field.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { accuracy, agentOf, dotted, named } from '../words.js';
import { DiffSummary, pauseOfDiff } from './DiffSummary.js';
import { Shifts } from './Shifts.js';

/** @param {Run} run */
const choiceOf = (run) => [
  String(run.id), dotted(`Run ${run.id}`, run.name.slice(0, 40), agentOf(run), run.partial && 'some questions', accuracy(run.summary)),
];

/** Whether a run is an earlier, whole one of another's series. @param {Run} other @param {Run} own */
const leadsUpTo = (other, own) => other.id < own.id && other.series === own.series && other.agent === own.agent
  && other.mode === own.mode && !other.partial && !other.with && !other.summary.pending;

/** The baseline defaults to the last run that leads up to this one. @param {Route} route */
export function Compare({ params: { run }, query }) {
  /** @type {Loaded<{runs: Run[]}>} */
  const list = useGet('/runs?limit=1000');
  const own = list.data?.runs.find(({ id }) => String(id) === run);
  const others = list.data?.runs.filter((other) => other !== own) ?? [];
  const baseline = query.baseline ?? String(others.find((other) => own && leadsUpTo(other, own))?.id ?? '');
  /** @type {Loaded<RunDiff | null>} */
  const diff = useLoad(baseline, async () => (baseline ? get(path`/runs/${run}/diff?baseline=${baseline}`) : null), pauseOfDiff);
  const shifts = diff.data?.questions.filter(({ outcome }) => !query.outcome || outcome === query.outcome) ?? [];
  const reports = diff.data && html`
    <${Downloads} from=${path`/runs/${run}/export`} params=${{ baseline }} formats=${['html', 'md']} />`;
  return html`
    <${Page} title="Compare runs" back=${[path`#/runs/${run}`, `Run ${run}`]} actions=${reports}>
      <${Async} of=${list}>${() => html`
        <div class="row">
          <${Field} label="Set run ${run} against" value=${baseline} onValue=${(/** @type {string} */ baseline) => vary({ baseline })}
            choices=${[['', 'Choose a run'], ...others.map(choiceOf)]} />
          <${Filter} name="outcome" label="Show" choices=${['fixed', 'broken', 'undecided'].map((outcome) => [outcome, named(outcome)])} />
        </div>
        <${Async} of=${diff}>${() => !diff.data
          ? html`<${Empty} title=${others.length ? 'Choose a run to compare with' : 'There is no other run yet'}>Questions are matched by their words, or by their expected query.<//>`
          : html`
            <section class="card stack" aria-label="Outcome"><${DiffSummary} diff=${diff.data} /></section>
            <${Shifts} diff=${diff.data} shifts=${onPage(shifts, query)} />
            <${Pager} total=${shifts.length} />`}
        <//>`}
      <//>
    <//>`;
}
