import { path, varied, withQuery } from '../address.js';
import { getAll, post, remove } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Action } from '../ui/Action.js';
import { Async } from '../ui/Async.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Page } from '../ui/Page.js';
import { Sql } from '../ui/Sql.js';
import { counted } from '../words.js';
import { tableOf } from './ExpectedRows.js';

/**
 * A query can be accepted only once its rows are shown.
 * @param {{agent: string, question: Question, skipTo?: Question, onDone: () => Promise<void>}} props
 */
function Candidate({ agent, question, skipTo, onDone }) {
  const { id, expected_sql: sql, expected_result: results, catalog, as_of, parameters } = question;
  const base = path`/agents/${agent}`;
  const address = base + path`/questions/${id}`;
  /** @type {Loaded<Rows | null>} */
  const rows = useLoad(id, async () => (sql ? post(`${base}/benchmark/preview`, { sql, catalog, as_of, parameters }) : null));
  const words = question.expect ?? question.expected_answer ?? question.note;
  const canAccept = sql ? rows.data : results || words;
  const accept = () => post(`${address}/confirm`, { expected_sql: sql }).then(onDone);
  return html`
    <section class="card stack">
      <div class="stack tight">
        <h2 class="words">${question.question}</h2>
        <p class="row">${question.tags?.map((tag) => html`<span class="badge plain">${tag}</span>`)}</p>
      </div>
      ${sql && html`
        <${Sql} sql=${sql} />
        <${Async} of=${rows}>${(/** @type {Rows} */ table) => html`<${DataTable} table=${table} label="Its rows" />`}<//>`}
      ${results?.map((given, i) => html`<${DataTable} table=${tableOf(given)} label="Right rows ${i + 1}" />`)}
      ${words && html`<p class="words">${words}</p>`}
      ${!sql && !results && !words && html`<p class="notice needs_review">It has no ground truth yet. Edit it to write one.</p>`}
      <div class="row end">
        <${FormDialog} label="Delete" title="Delete this question?" submit="Delete" danger
          onSubmit=${() => remove(address).then(onDone)}><p class="words">${question.question}</p><//>
        <a class="button" href=${withQuery(`#${base}/benchmark/question`, { id })}>Edit</a>
        ${skipTo && html`<a class="button" href=${varied({ id: skipTo.id })}>Skip</a>`}
        ${canAccept && html`<${Action} class="primary" work=${accept}>Accept as right<//>`}
      </div>
    </section>`;
}

/** Shows the unconfirmed questions one at a time, from the one whose id is in the address. @param {Route} route */
export function Confirm({ params: { agent }, query }) {
  /** @type {Loaded<Question[]>} */
  const loaded = useLoad(agent, () => getAll(path`/agents/${agent}/questions`, 'questions'));
  const all = loaded.data ?? [];
  const start = Math.max(0, all.findIndex(({ id }) => id === query.id));
  const waiting = [...all.slice(start), ...all.slice(0, start)].filter(({ unconfirmed }) => unconfirmed);
  const [current, next] = waiting;
  const back = path`#/agents/${agent}/benchmark`;
  const about = waiting.length > 0 && `${counted(waiting.length, 'question')} to go. Do these rows answer the question?`;
  return html`
    <${Page} title="Confirm the ground truth" about=${about} back=${[back, 'Benchmark']}>
      <${Async} of=${loaded}>${() => (current
        ? html`<${Candidate} key=${current.id} agent=${agent} question=${current} skipTo=${next} onDone=${loaded.reload} />`
        : html`<${Empty} title="Every question is confirmed"><a href=${back}>Go to the benchmark</a> to run it.<//>`)}
      <//>
    <//>`;
}
