import { useRef, useState } from 'preact/hooks';
import { path, withQuery } from '../address.js';
import { post, put, Refusal } from '../api.js';
import { html } from '../html.js';
import { Check } from '../ui/Check.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { tell } from '../ui/Toasts.js';
import { orders } from '../words.js';
import { Collisions } from './Collisions.js';
import { ExpectedRows } from './ExpectedRows.js';
import { readQuestion } from './phrasings.js';
import { bodyOf, draftOf, editsOf } from './questionDraft.js';
import { RightQuery } from './RightQuery.js';

/** @typedef {import('./questionDraft.js').Draft} Draft */

/** @param {{agent: string, opened: StoredQuestion, onSaved: () => void}} props */
export function QuestionForm({ agent, opened, onSaved }) {
  const [stored, setStored] = useState(opened);
  const [draft, setDraft] = useState(() => draftOf(opened.question));
  const [colliding, setColliding] = useState(/** @type {(keyof Draft)[]} */ ([]));
  const latest = useRef(draft); // typing goes on while a save is under way
  const { question, phrasings, version } = stored;
  const base = path`/agents/${agent}`;

  /** @param {Partial<Draft>} edits */
  function edit(edits) {
    latest.current = { ...latest.current, ...edits };
    setDraft(latest.current);
  }
  /** @param {keyof Draft} name */
  const bound = (name) => ({ name, value: draft[name], onValue: (/** @type {unknown} */ value) => edit({ [name]: value }) });
  /** Goes on from the question as it is stored now, with what was typed since a draft. @param {string} id @param {Draft} since */
  async function catchUp(id, since) {
    const now = await readQuestion(agent, id);
    edit({ ...draftOf(now.question), ...editsOf(latest.current, since) });
    setStored(now);
  }
  /** @param {Draft} sent @returns {Promise<{version: number, questions: Question[]}>} */
  function send(sent) {
    if (!question) return post(`${base}/questions`, bodyOf(sent));
    return put(withQuery(base + path`/questions/${question.id}`, { base_version: version }), bodyOf(sent, question.group));
  }
  async function save() {
    const sent = latest.current;
    let saved;
    try {
      saved = await send(sent);
    } catch (error) {
      if (!(question && error instanceof Refusal && error.code === 'conflict' && error.options.length)) throw error;
      await catchUp(question.id, draftOf(question));
      return setColliding(/** @type {(keyof Draft)[]} */ (error.options.filter((name) => name in sent)));
    }
    setColliding([]);
    if (latest.current === sent) {
      tell(`The question is saved in version ${saved.version}.`);
      return onSaved();
    }
    await catchUp(question?.id ?? saved.questions[0].id, sent);
    tell(`Saved in version ${saved.version}, without what you have typed since. Save again to keep that.`, 'info');
  }
  /** @param {keyof Draft} name */
  function takeTheirs(name) {
    edit({ [name]: draftOf(question)[name] });
    setColliding(colliding.filter((other) => other !== name));
  }
  /** @param {Question} phrasing */
  const link = ({ id, question }) => html`
    <li class="phrasing"><a href=${withQuery(`#${base}/benchmark/question`, { id })}>${question}</a></li>`;

  return html`
    <${Form} submit="Save" onSubmit=${save}>
      <div class="card stack">
        <${Field} label="Question" ...${bound('question')} long required />
        ${phrasings.length > 0 && html`<div><p class="caption">Also asked as</p><ul>${phrasings.map(link)}</ul></div>`}
        <${Field} label="Add phrasings" ...${bound('phrasings')} long hint="One to a line. They share this ground truth." />
        <${Field} label="Conversation" ...${bound('conversation')}
          hint="Questions with the same name here are asked in turn, as one conversation." />
      </div>
      <div class="card stack">
        <${RightQuery} agent=${agent} draft=${draft} bound=${bound} />
        <${ExpectedRows} ...${bound('expected_result')} />
        <${Field} label="Order of the rows" ...${bound('ordered')} choices=${orders} />
        <${Check} label="The right answer is to decline, or ask back" ...${bound('expect')} />
        <${Check} label="Nobody has confirmed this ground truth yet" ...${bound('unconfirmed')} />
      </div>
      <div class="card stack">
        <div class="columns">
          <${Field} label="The right answer in words" ...${bound('expected_answer')} long />
          <${Field} label="Note for the judge" ...${bound('note')} long />
        </div>
        <${Field} label="Tags" ...${bound('tags')} hint="Separated by commas." />
      </div>
      ${colliding.length > 0 && html`
        <${Collisions} names=${colliding} mine=${draft} theirs=${draftOf(question)} onTake=${takeTheirs} />`}
    <//>`;
}
