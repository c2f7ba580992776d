import { paging, withQuery } from '../address.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { accuracy, agentOf, dotted, when } from '../words.js';
import { GradeFile } from './GradeFile.js';
import { RunStatus } from './RunStatus.js';
import { Trend } from './Trend.js';
import { VerdictBar } from './VerdictBar.js';

/** @param {Run} run */
const row = (run) => html`
  <tr key=${run.id}>
    <td class="number fit muted">${run.id}</td>
    <td>
      <a class="name" href="#/runs/${run.id}">${run.name}</a>
      <p class="small muted">${dotted(agentOf(run), `${run.mode} mode`, run.partial && 'some questions', run.rules !== 'standard' && run.rules && `${run.rules} rules`, run.author)}</p>
    </td>
    <td class="fit"><${RunStatus} status=${run.status} /><p class="small muted">${when(run.created_at)}</p></td>
    <td class="verdicts"><${VerdictBar} summary=${run.summary} link=${(/** @type {Verdict} */ verdict) => `#/runs/${run.id}${verdict === 'needs_review' ? '/review' : `?verdict=${verdict}`}`} /></td>
    <td class="number fit"><strong>${accuracy(run.summary)}</strong></td>
  </tr>`;

/** @param {Route} route */
export function RunList({ query }) {
  /** @type {Loaded<{runs: Run[], total: number}>} */
  const list = useGet(withQuery('/runs', { agent: query.agent, ...paging(query) }), ({ runs }) => (runs.some(({ status }) => status === 'running') ? 1000 : 10_000));
  const { agents, can } = useSession();
  const editable = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  return html`
    <${Page} title="Runs" about="Each run grades a set of answers. Its accuracy is a range until every answer is decided." actions=${html`<${GradeFile} />`}>
      ${(editable.length > 1 || query.agent) && html`<div class="row filters"><${Filter} name="agent" label="Runs of" choices=${editable} /></div>`}
      <${Async} of=${list}>${(/** @type {{runs: Run[], total: number}} */ { runs, total }) => !total
        ? html`<${Empty} title="No runs yet"><a href="#/data">Load your data</a>, then grade a file of answers or run an agent’s benchmark.<//>`
        : html`
          <${Trend} runs=${runs} />
          <table class="list">
            <thead><tr><th class="number">Run</th><th>Name</th><th>Status</th><th>Verdicts</th><th class="number">Accuracy</th></tr></thead>
            <tbody>${runs.map(row)}</tbody>
          </table>
          <${Pager} total=${total} />`}
      <//>
    <//>`;
}
