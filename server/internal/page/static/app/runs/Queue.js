import { path } from '../address.js';
import { get, getAll } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { recall, remember } from '../remembered.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Page } from '../ui/Page.js';
import { filtersOf } from './filters.js';
import { Reviewing } from './Reviewing.js';

/**
 * The results that the filters pick, and those that are marked already, in file order.
 * @param {Route} route @param {Params} filters @param {Mark[]} marks
 */
async function picked({ params, query }, filters, marks) {
  const results = await getAll(path`/runs/${params.run}/results`, 'results', filters);
  const listed = [...results, ...marks].map(({ number }) => number);
  const numbers = new Set([...listed, Number(query.at)].filter((number) => number > 0));
  return [...numbers].sort((a, b) => a - b);
}

/** A random sample, in the order in which its labels count. @param {Route} route */
async function sampled({ params, query }) {
  /** @type {{results: {number: number}[]}} */
  const { results } = await get(path`/runs/${params.run}/sample?size=${query.sample}`);
  return results.map(({ number }) => number);
}

/** The queue is fixed when it opens, so a result that is marked keeps its place. @param {Route} route */
export function Queue(route) {
  const { params, query } = route;
  const filters = Object.values(filtersOf(query)).some(Boolean) ? filtersOf(query) : { verdict: 'needs_review' };
  const { me } = useSession();
  const key = JSON.stringify(['review', params.run, filters, query.sample]);
  /** @param {Mark[]} marks */
  const keep = (marks) => remember(me, key, marks);
  const loaded = useLoad(key, async () => {
    // An address with a place in the queue is a reload or a way back. Any other starts afresh.
    if (!query.at) keep([]);
    const marks = recall(me, key) ?? [];
    const listing = query.sample ? sampled(route) : picked(route, filters, marks);
    const [run, numbers] = await Promise.all([get(path`/runs/${params.run}?limit=1`), listing]);
    return { run, numbers, marks };
  });
  const back = path`#/runs/${params.run}`;
  return html`
    <${Page} title="Review" back=${[back, `Run ${params.run}`]}>
      ${query.sample
        ? html`<p class="notice info">A random sample, to calibrate the judge. Mark each answer, even where you agree: reviews count up to the first that you skip.</p>`
        : loaded.data?.run.mode === 'agent' && html`<p class="notice info">Doubtful answers cannot show how often the judge is sure and wrong. <a href="${back}/review?sample=50">Review a random sample</a></p>`}
      <${Async} of=${loaded}>${(/** @type {{numbers: number[]}} */ queue) => queue.numbers.length
        ? html`<${Reviewing} key=${key} ...${queue} at=${Number(query.at)} onMarks=${keep} />`
        : html`<${Empty} title="Nothing to review"><a href=${back}>Back to the run</a><//>`}
      <//>
    <//>`;
}
