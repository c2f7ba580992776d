import { useState } from 'preact/hooks';
import { path, withQuery } from '../address.js';
import { post, put } from '../api.js';
import { AsOfField, DigitsField, ExtraColumnsField, ParametersField } from '../data/settings.js';
import { useWork } from '../hooks.js';
import { html } from '../html.js';
import { Check } from '../ui/Check.js';
import { DataTable } from '../ui/DataTable.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { Problem } from '../ui/Problem.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { tell } from '../ui/Toasts.js';
import { assignments } from '../words.js';
import { ExpectedRows } from './ExpectedRows.js';

/** @param {string | undefined} text @param {string} separator */
const listOf = (text, separator) => text?.split(separator).map((item) => item.trim()).filter(Boolean);

/** @param {{agent: string, question?: Question, phrasings: Question[], onSaved: () => void}} props */
export function QuestionForm({ agent, question, phrasings, onSaved }) {
  const [words, setWords] = useState(question?.question ?? '');
  const [sql, setSql] = useState(question?.expected_sql ?? '');
  const [results, setResults] = useState(question?.expected_result ?? []);
  const [asOf, setAsOf] = useState(question?.as_of ?? '');
  const [parameters, setParameters] = useState(assignments(question?.parameters));
  const [preview, setPreview] = useState(/** @type {{of: string, table: Rows} | null} */ (null));
  const { busy, error, run } = useWork();
  const base = path`/agents/${agent}`;

  const settings = { as_of: asOf.trim(), parameters };
  /** A preview is shown only for as long as its query and settings stand. @param {string} sql */
  const keyOf = (sql) => JSON.stringify([sql, settings]);
  /** @param {string} sql */
  async function show(sql) {
    const table = await post(`${base}/benchmark/preview`, { sql, ...settings });
    setPreview({ of: keyOf(sql), table });
  }
  async function generate() {
    const draft = await post(`${base}/benchmark/generate`, { question: words, ...settings });
    if (!draft.sql) throw new Error(`The agent wrote no query. ${draft.error ?? draft.text ?? ''}`);
    setSql(draft.sql);
    await show(draft.sql);
  }
  /** @param {Fields} values */
  async function save(values) {
    const body = {
      ...values,
      group: question?.group,
      catalog: question?.catalog,
      ordered: 'ordered' in values,
      unconfirmed: 'unconfirmed' in values,
      expected_result: results.length ? results : undefined,
      digits: Number(values.digits ?? 0),
      tags: listOf(values.tags, ','),
      phrasings: listOf(values.phrasings, '\n'),
    };
    const { version } = await (question ? put(base + path`/questions/${question.id}`, body) : post(`${base}/questions`, body));
    tell(`The question is saved in version ${version}.`);
    onSaved();
  }

  return html`
    <${Form} submit="Save" onSubmit=${save}>
      <div class="card stack">
        <${Field} name="question" label="Question" value=${words} onValue=${setWords} long required />
        ${phrasings.length > 0 && html`
          <div>
            <p class="caption">Also asked as</p>
            <ul>${phrasings.map(({ id, question }) => html`<li class="phrasing"><a href=${withQuery(`#${base}/benchmark/question`, { id })}>${question}</a></li>`)}</ul>
          </div>`}
        <${Field} name="phrasings" label="Add phrasings" long hint="One to a line. They share this ground truth." />
        <${Field} name="conversation" label="Conversation" value=${question?.conversation} hint="Questions with the same name here are asked in turn, as one conversation." />
      </div>
      <div class="card stack">
        <${SqlEditor} name="expected_sql" label="The right query" value=${sql} onValue=${setSql} onRun=${() => run(() => show(sql))} />
        <div class="columns">
          <${ParametersField} value=${parameters} onValue=${setParameters} />
          <${AsOfField} value=${asOf} onValue=${setAsOf} placeholder="The run’s" />
          <${DigitsField} value=${question?.digits} placeholder="The run’s" />
          <${ExtraColumnsField} value=${question?.extra_columns} usual="The run’s" />
        </div>
        <div class="row">
          <button type="button" disabled=${!sql.trim()} onClick=${() => run(() => show(sql))}>Preview</button>
          <button type="button" disabled=${!words.trim()} onClick=${() => run(generate)}>Generate SQL</button>
          ${busy && html`<span class="spinner" />`}
          <span class="small muted">The agent under test writes a generated query, so check it. Part several right queries with ; and the first is previewed.</span>
        </div>
        <${Problem} error=${error} />
        ${preview?.of === keyOf(sql) && html`<${DataTable} table=${preview.table} label="Preview" />`}
        <${ExpectedRows} value=${results} onValue=${setResults} />
        <${Check} name="ordered" label="The order of the rows is part of the answer" value=${question?.ordered} />
        <label class="check">
          <input type="checkbox" name="expect" value="refusal" defaultChecked=${question?.expect === 'refusal'} /> The right answer is to decline, or ask back
        </label>
        <${Check} name="unconfirmed" label="Nobody has confirmed this ground truth yet" value=${question?.unconfirmed} />
      </div>
      <div class="card stack">
        <div class="columns">
          <${Field} name="expected_answer" label="The right answer in words" value=${question?.expected_answer} long />
          <${Field} name="note" label="Note for the judge" value=${question?.note} long />
        </div>
        <${Field} name="tags" label="Tags" value=${question?.tags?.join(', ')} hint="Separated by commas." />
      </div>
    <//>`;
}
