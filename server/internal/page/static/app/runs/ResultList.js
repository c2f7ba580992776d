import { useEffect, useRef } from 'preact/hooks';
import { paging, withQuery } from '../address.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Pager } from '../ui/Pager.js';
import { capital, figure, furtherWarnings, named, reasonInWords, verdicts } from '../words.js';
import { filtersOf } from './filters.js';
import { VerdictBadge } from './VerdictBadge.js';

/** Another order is too common to point out. @param {Result} result */
const warningsOf = (result) => [...new Set(furtherWarnings(result).map(({ code }) => code))].filter((code) => code !== 'order_differs');

/** The largest causes, and the chosen one. @param {Run} run @param {string} [chosen] @returns {Choice[]} */
function causeChoices({ causes = [] }, chosen) {
  const listed = causes.filter(({ id }, i) => i < 20 || id === chosen);
  /** @param {Cause} cause @returns {Choice} */
  const choice = ({ id, summary }) => [id, summary.length > 45 ? `${summary.slice(0, 44)}…` : summary];
  return [...listed.map(choice), ['no_fix', 'Bad, with no fix']];
}

/** @param {{run: Run, query: Fields}} props */
export function ResultList({ run, query }) {
  const filters = filtersOf(query);
  /** @type {Loaded<ResultList>} */
  const list = useGet(withQuery(`/runs/${run.id}/results`, { ...filters, ...paging(query) }));
  const pending = useRef(run.summary.pending);
  useEffect(() => {
    if (pending.current === run.summary.pending || !list.data) return;
    pending.current = run.summary.pending;
    list.reload();
  }, [run, list.data]);
  const filtered = Object.values(filters).some(Boolean);
  const warnings = [...new Set([...list.data?.warnings ?? [], query.warning])].filter(Boolean);

  /** @param {Result} result */
  const row = (result) => html`
    <tr key=${result.number}>
      <td class="number fit muted">${result.number}</td>
      <td class="fit"><${VerdictBadge} verdict=${result.verdict} /></td>
      <td>
        <a class="name clamp" href=${withQuery(`#/runs/${run.id}/results/${result.number}`, { ...filters, page: query.page })}>${result.question}</a>
        <p class="small muted clamp">${result.graded && (result.reviewed_in ? `Reviewed in run ${result.reviewed_in}. ` : 'Reviewed. ')}${worded(result.explanation)}</p>
        ${result.verdict === 'bad' && result.fix && html`<p class="small clamp">${result.fix.summary}</p>`}
      </td>
      <td class="fit small muted">
        ${reasonInWords(result.reason)}
        ${result.repeat && html`<p>Repeat ${result.repeat}</p>`}
        ${warningsOf(result).map((code) => html`<p><span class="badge needs_review">${named(code)}</span></p>`)}
      </td>
    </tr>`;

  return html`
    <section class="stack" aria-label="Results">
      <div class="row bottom filters">
        <${Filter} name="verdict" label="Verdict" choices=${Object.entries(verdicts).map(([verdict, { word }]) => [verdict, capital(word)])} />
        <${Filter} name="reason" label="Reason" choices=${list.data?.reasons.map(({ reason, count }) => [reason, `${reasonInWords(reason)} (${figure(count)})`]) ?? []} />
        ${(!!run.causes?.length || query.cause) && html`<${Filter} name="cause" label="Cause" choices=${causeChoices(run, query.cause)} />`}
        <${Filter} name="tag" label="Tag" choices=${run.tags?.map(({ tag }) => tag) ?? []} />
        ${warnings.length > 0 && html`
          <${Filter} name="warning" label="Warning" choices=${warnings.map((code) => [code, named(code)])} />`}
        <${Filter} name="text" label="Question has" />
        ${filtered && !!list.data?.total && html`<a class="button" href=${withQuery(`#/runs/${run.id}/review`, filters)}>Review these</a>`}
      </div>
      <${Async} of=${list}>${(/** @type {ResultList} */ { results, total }) => !total
        ? html`<${Empty} title=${filtered ? 'No result matches' : 'Nothing is graded yet'}>${filtered && html`<a href="#/runs/${run.id}">Clear the filters</a>`}<//>`
        : html`
          <table class="list">
            <thead><tr><th class="number">No.</th><th>Verdict</th><th>Question</th><th>Reason</th></tr></thead>
            <tbody>${results.map(row)}</tbody>
          </table>
          <${Pager} total=${total} />`}
      <//>
    </section>`;
}
