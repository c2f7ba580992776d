import { CheckedText } from '../chat/CheckedText.js';
import { Findings } from '../chat/Findings.js';
import { html } from '../html.js';
import { Facts } from '../ui/Facts.js';
import { Sql } from '../ui/Sql.js';
import { VerdictBadge } from './VerdictBadge.js';

/** @param {{text: string, found: boolean}} figure */
const check = ({ text, found }) => html`<li class="badge ${found ? 'good' : 'bad'}">${found ? '✓' : '✗'} ${text}: ${found ? 'found' : 'not found'}</li>`;

/** @param {Criterion} criterion */
const criterionRow = ({ text, verdict, explanation }) => html`
  <tr>
    <td class="fit"><${VerdictBadge} verdict=${verdict} /></td>
    <td class="words">${text}</td>
    <td class="words muted">${explanation}</td>
  </tr>`;

/** An answer in words beside its ground truth. The judge's reasoning is the result's explanation. @param {{run: Run, result: Result}} props */
export function Report({ run, result }) {
  const { figures, confidence, criteria, answer } = result;
  return html`
    <section class="card stack" aria-label="Answers">
      <div class="columns">
        <div class="stack tight">
          <h3>Ground truth</h3>
          ${result.expected_answer && html`<p class="words">${result.expected_answer}</p>`}
          ${result.expected_sql ? html`<${Sql} sql=${result.expected_sql} />` : !result.expected_answer && html`<p class="muted">There is none.</p>`}
        </div>
        <div class="stack tight">
          <h3>The agent’s report</h3>
          ${result.actual_answer
            ? html`<${CheckedText} text=${result.actual_answer} claims=${result.claims} />`
            : html`<p class="muted">There is none.</p>`}
        </div>
      </div>
      ${(figures || confidence) && html`
        <div class="ruled">
          <${Facts} facts=${{
            'Expected figures in the report': figures && html`<ul class="row">${figures.map(check)}</ul>`,
            Judge: confidence && `${run.model}, ${Math.round(100 * confidence)}% sure of its own verdict`,
          }} />
        </div>`}
    </section>
    ${criteria && html`
      <table class="list" aria-label="Criteria">
        <thead><tr><th>Verdict</th><th>What the note demands</th><th>Why</th></tr></thead>
        <tbody>${criteria.map(criterionRow)}</tbody>
      </table>`}
    ${answer && (answer.queries || answer.sql) && html`<section class="card stack"><h3>The agent’s queries</h3><${Findings} message=${answer} /></section>`}`;
}
