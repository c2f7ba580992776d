import { useState } from 'preact/hooks';
import { post } from '../api.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Form } from '../ui/Form.js';
import { Markdown } from '../ui/Markdown.js';
import { ModelNotice } from '../ui/ModelNotice.js';
import { figure, named, reasonInWords } from '../words.js';
import { Citations } from './Citations.js';

/** @type {Fields} */
const headings = { topic: 'Topics', problem: 'Recurring problems', gap: 'Gaps: words in questions that went wrong, which the agent’s context lacks', cause: 'Causes', reason: 'With no fix, by the grader’s reason' };

/** A cause's title has SQL, which stays as it is. @param {string} kind @param {string} title */
function titleOf(kind, title) {
  if (kind === 'cause') return title;
  return kind === 'reason' ? reasonInWords(title) : named(title);
}

/** @param {Advice} advice */
const report = ({ agent, summary, notes, insights }) => html`
  <div class="stack ruled">
    <div class="lead" role="status"><${Markdown} text=${summary} /></div>
    ${notes.map((note) => html`<p class="small muted words">${worded(note)}</p>`)}
    ${[...new Set(insights.map(({ kind }) => kind))].map((kind) => html`
      <table class="list">
        <thead><tr><th>${headings[kind]}</th><th class="number">${['cause', 'reason'].includes(kind) ? 'Answers' : 'Messages'}</th></tr></thead>
        <tbody>
          ${insights.filter((insight) => insight.kind === kind).map(({ title, count, words, citations, paste }) => html`
            <tr>
              <td>
                <strong class="words">${titleOf(kind, title)}</strong>
                ${words && html`<p class="words"><span class="muted">The model’s reading: </span>${words}</p>`}
                <${Citations} agent=${agent} citations=${citations} />
                ${paste && html`
                  <p class="small muted">assay cannot change this agent, so paste this into its instructions:</p>
                  <pre class="code token" tabindex="0">${paste}</pre>`}
              </td>
              <td class="number fit">${figure(count)}</td>
            </tr>`)}
        </tbody>
      </table>`)}
  </div>`;

/** Asks the assistant, and shows what it found. @param {{title: string, submit: string, address: string, onDone: (advice: Advice) => unknown, modelless?: boolean, children: Children}} props */
export function Adviser({ title, submit, address, onDone, modelless, children }) {
  const [advice, setAdvice] = useState(/** @type {Advice | null} */ (null));
  /** @param {Fields} values */
  async function ask(values) {
    const advice = await post(address, values);
    await onDone(advice);
    setAdvice(advice);
  }
  return html`
    ${!modelless && html`<${ModelNotice} need="Without a model, the assistant counts and groups, but words nothing." />`}
    <section class="card stack">
      <h2>${title}</h2>
      <${Form} submit=${submit} onSubmit=${ask}>${children}<//>
      ${advice && report(advice)}
    </section>`;
}
