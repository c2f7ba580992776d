import { path, withQuery } from '../address.js';
import { get, post } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Action } from '../ui/Action.js';
import { Async } from '../ui/Async.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Page } from '../ui/Page.js';
import { GroundTruth } from './GroundTruth.js';
import { ResultDetail } from './ResultDetail.js';

/** @param {Route} route */
export function ResultPage({ params, query }) {
  const address = path`/runs/${params.run}/results/${params.number}`;
  /** @type {Loaded<[Run, Result]>} */
  const loaded = useLoad(address, () => Promise.all([get(path`/runs/${params.run}?limit=1`), get(address)]));
  const [run, result] = loaded.data ?? [];
  /** @param {Fields} review */
  const relabel = (review) => post(`${address}/reviews`, { ...review, seen: result?.reviews?.length ?? 0 }).finally(loaded.reload);
  const actions = run && result && html`
    ${result.graded && html`<${Action} work=${() => relabel({ verdict: 'as_graded' })}>${result.reviewed_in ? 'Withdraw review' : 'Undo review'}<//>`}
    <${FormDialog} label="Change verdict" title="Change the verdict" submit="Save" onSubmit=${relabel}>
      <${Field} name="verdict" label="Verdict" value=${result.verdict === 'good' ? 'bad' : 'good'} choices=${[['good', 'Good'], ['bad', 'Bad']]} />
      <${Field} name="comment" label="Comment" long />
    <//>
    <${GroundTruth} run=${run} result=${result} />`;
  return html`
    <${Page} title="Result ${params.number}" back=${[withQuery(path`#/runs/${params.run}`, query), `Run ${params.run}`]} actions=${actions}>
      <${Async} of=${loaded}>${() => html`<${ResultDetail} run=${run} result=${result} />`}<//>
    <//>`;
}
