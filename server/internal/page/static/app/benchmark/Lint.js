import { onPage, path, vary, withQuery } from '../address.js';
import { post } from '../api.js';
import { AsOfField, IgnoreCase } from '../data/settings.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Form } from '../ui/Form.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { counted, named } from '../words.js';

/** @param {Route} route */
export function Lint({ params: { agent }, query }) {
  const base = path`/agents/${agent}/benchmark`;
  const address = withQuery(`${base}/lint`, { as_of: query.as_of, ignore_case: query.ignore_case });
  const report = useLoad(address, () => post(address));
  /** @param {Fields} settings */
  const check = ({ as_of, ignore_case }) => vary({ as_of, ignore_case });
  /** @param {LintFinding} finding @param {boolean} isFault */
  const row = ({ id, question, code, message }, isFault) => html`
    <tr>
      <td class="fit"><span class="badge ${isFault ? 'needs_review' : 'plain'}">${named(code)}</span></td>
      <td>
        ${question && html`<a class="name clamp" href="#${base}${path`/question?id=${id}`}">${question}</a>`}
        <p class="words ${question ? 'small muted' : ''}">${worded(message)}</p>
      </td>
    </tr>`;
  return html`
    <${Page} title="Faults in the benchmark" about="A score is only as good as its ground truth." back=${[`#${base}`, 'Benchmark']}>
      <div class="card" key=${address}>
        <${Form} submit="Check" onSubmit=${check}>
          <div class="row inline">
            <${AsOfField} value=${query.as_of} />
            <${IgnoreCase} value=${query.ignore_case === 'true'} />
          </div>
        <//>
      </div>
      <${Async} of=${report}>${(/** @type {LintReport} */ { questions, findings, notes }) => html`
        ${!findings.length && html`
          <${Empty} title="None found">${counted(questions, 'question')} checked. Whether each expected query means what its question asks is for a person to say.<//>`}
        ${findings.length + notes.length > 0 && html`
          <table class="list">
            <thead><tr><th>${!notes.length ? 'Fault' : findings.length ? 'Fault or note' : 'Note'}</th><th>Where</th></tr></thead>
            <tbody>${onPage([...findings, ...notes], query).map((finding) => row(finding, findings.includes(finding)))}</tbody>
          </table>
          <${Pager} total=${findings.length + notes.length} />`}`}
      <//>
    <//>`;
}
