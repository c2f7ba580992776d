import { go, path } from '../address.js';
import { remove } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Page } from '../ui/Page.js';
import { readQuestion } from './phrasings.js';
import { QuestionForm } from './QuestionForm.js';

/** Edits the question whose id is in the address, or adds one. @param {Route} route */
export function QuestionPage({ params: { agent }, query: { id = '' } }) {
  /** @type {Loaded<StoredQuestion>} */
  const loaded = useLoad(`${agent}/${id}`, async () => (id ? readQuestion(agent, id) : { phrasings: [] }));
  const back = path`#/agents/${agent}/benchmark`;
  const drop = () => remove(path`/agents/${agent}/questions/${id}?base_version=${loaded.data?.version ?? 0}`).then(() => go(back));
  const actions = loaded.data?.question && html`
    <${FormDialog} label="Delete" title="Delete this question?" submit="Delete" danger onSubmit=${drop}>
      <p>Its other phrasings and its results in earlier runs stay.</p>
    <//>`;
  return html`
    <${Page} title=${id ? 'Edit a question' : 'Add a question'} back=${[back, 'Benchmark']} actions=${actions}>
      <${Async} of=${loaded}>${() => html`
        <${QuestionForm} key=${id} agent=${agent} opened=${loaded.data} onSaved=${() => go(back)} />`}
      <//>
    <//>`;
}
