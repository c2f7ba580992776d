import { html } from '../html.js';
import { worded } from '../options.js';
import { Sql } from '../ui/Sql.js';
import { counted, dotted, figure } from '../words.js';

/** The words for each outcome as a share and as a cause, and its tone. @type {Record<string, string[]>} */
const outcomes = {
  rows: ['Return rows'],
  empty: ['Return nothing', 'Returns nothing', 'needs_review'],
  failed: ['Fail', 'Fails', 'bad'],
  cannot_run: ['Cannot run here', 'Cannot run here', 'plain'],
  no_sql: ['Have no SQL'],
};

/** Never shows some as none, or most as all. @param {number} share */
function percent(share) {
  const shown = share > 0 && share < 1 ? Math.min(Math.max(100 * share, 0.1), 99.9) : 100 * share;
  return `${Number(shown.toFixed(1))}%`;
}

/** @param {AuditReport} report */
function shares(report) {
  const { name, rows, questions, queries, notes } = report;
  const noun = queries === 1 ? 'query' : 'queries';
  const sizes = [counted(rows, 'row'), counted(questions, 'distinct question'), `${figure(queries)} distinct ${noun}`];
  return html`
    <section class="card stack" aria-label="Shares">
      <p role="status" class="words"><strong>${name}</strong> <span class="muted">· ${dotted(...sizes)}</span></p>
      <dl class="facts">
        ${Object.entries(report.outcomes).map(([outcome, { share, count }]) => html`
          <div>
            <dt class="caption">${outcomes[outcome][0]}</dt>
            <dd><span class="figure">${percent(share)}</span> <span class="small muted">${figure(count)}</span></dd>
          </div>`)}
      </dl>
      ${notes.map((note) => html`<p class="notice info words">${worded(note)}</p>`)}
    </section>`;
}

/** @param {AuditReport['causes'][number]} cause */
const causeRow = ({ outcome, cause, count, question, sql }) => html`
  <tr>
    <td class="fit"><span class="badge ${outcomes[outcome][2]}">${outcomes[outcome][1]}</span></td>
    <td>
      <p class="words">${worded(cause)}</p>
      <details><summary class="small muted words">${question ?? 'An example'}</summary><${Sql} sql=${sql} /></details>
    </td>
    <td class="number fit">${figure(count)}</td>
  </tr>`;

/** @param {AuditReport['unsteady'][number]} unsteady */
const unsteadyRow = ({ question, count, answers }) => html`
  <tr>
    <td>
      <details>
        <summary class="words">${question}</summary>
        <div class="stack tight">
          ${answers.map(({ sql, count, difference }) => html`
            <p class="small words"><strong>${counted(count, 'time')}.</strong> ${difference ?? 'The commonest.'}</p>
            ${sql && html`<${Sql} sql=${sql} />`}`)}
        </div>
      </details>
    </td>
    <td class="number fit">${figure(count)}</td>
  </tr>`;

/** @param {AuditReport} report */
function unsteadyList({ repeated, unsteady, unsteady_count, undecided }) {
  const remarks = [
    `${figure(unsteady_count)} of the ${counted(repeated, 'question')} asked more than once`,
    undecided > 0 && `of ${figure(undecided)} more it cannot be told`,
    unsteady.length < unsteady_count && `the ${unsteady.length} most asked are listed`,
  ];
  return html`
    <section class="stack tight">
      <h2>Asked again, and got other rows</h2>
      <p class="muted">${dotted(...remarks)}</p>
      ${unsteady.length > 0 && html`
        <table class="list">
          <thead><tr><th>Question</th><th class="number">Asked</th></tr></thead>
          <tbody>${unsteady.map(unsteadyRow)}</tbody>
        </table>`}
    </section>`;
}

/** @param {WordCheck['examples'][number]} example */
const contradictionRow = ({ row, question, claim }) => html`
  <tr>
    <td class="number fit">${figure(row)}</td>
    <td><p class="words">${question}</p><p class="small muted words">${claim}</p></td>
  </tr>`;

/** @param {WordCheck} check @param {string} title @param {string} [caveat] */
const contradictionList = ({ checked, contradicted, examples }, title, caveat) => checked > 0 && html`
  <section class="stack tight">
    <h2>${title}</h2>
    <p class="muted">${dotted(`${figure(contradicted)} of ${counted(checked, 'answer')}`, contradicted > 0 && caveat)}</p>
    ${examples.length > 0 && html`
      <table class="list">
        <thead><tr><th class="number">Row</th><th>Example</th></tr></thead>
        <tbody>${examples.map(contradictionRow)}</tbody>
      </table>`}
  </section>`;

/** @param {NonNullable<AuditReport['words']>} words */
const wordLists = ({ logged, today, unchecked }) => html`
  ${contradictionList(logged, 'Words that contradict their own rows')}
  ${contradictionList(today, 'Words that differ from today’s rows', 'the log lacks their rows, so they may have been right if the data has changed since')}
  ${unchecked > 0 && html`<p class="muted">The words of ${counted(unchecked, 'answer')} were not checked: no rows, or too many.</p>`}`;

/** @param {AuditReport['tables'][number]} table */
const tableRow = ({ catalog, name, kind, count, queries }) => html`
  <tr>
    <td class="words">${catalog}.${name} ${kind !== 'table' && html`<span class="badge plain">${kind}</span>`}</td>
    <td class="number fit">${figure(queries)}</td>
    <td class="number fit">${figure(count)}</td>
  </tr>`;

/** Its children come after the shares. @param {{report: AuditReport, children?: Children}} props */
export function Findings({ report, children }) {
  return html`
    ${shares(report)}
    ${children}
    ${report.causes.length > 0 && html`
      <section class="stack tight">
        <h2>The commonest causes</h2>
        <table class="list">
          <thead><tr><th>Outcome</th><th>Cause</th><th class="number">Times</th></tr></thead>
          <tbody>${report.causes.map(causeRow)}</tbody>
        </table>
      </section>`}
    ${report.words && wordLists(report.words)}
    ${report.repeated > 0 && unsteadyList(report)}
    ${report.tables.length > 0 && html`
      <section class="stack tight">
        <h2>Tables used</h2>
        <table class="list middle">
          <thead><tr><th>Table or view</th><th class="number">Queries</th><th class="number">Times</th></tr></thead>
          <tbody>${report.tables.map(tableRow)}</tbody>
        </table>
      </section>`}`;
}
