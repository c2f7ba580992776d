import { Steps } from '../chat/Steps.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { Facts } from '../ui/Facts.js';
import { assignments, dotted, furtherWarnings, reasonInWords, verdicts, when } from '../words.js';
import { FixedQuery } from './FixedQuery.js';
import { Queries } from './Queries.js';
import { Report } from './Report.js';
import { RowDiff } from './RowDiff.js';
import { VerdictBadge } from './VerdictBadge.js';

/** @param {NonNullable<Result['reviews']>[number]} review */
const reviewLine = ({ verdict, author, created_at, comment, reviewed_in, file }) => html`
  <li class="small words"><span class="muted">${dotted(when(created_at), author, reviewed_in && `remembered from run ${reviewed_in}${file ? ` of ${file}` : ''}`)}: </span>${verdict === 'as_graded' ? 'Review undone' : `Marked ${verdict}`}. ${comment}</li>`;

/** @param {Result} result */
const orderOf = ({ ordered, order_asked }) => (order_asked ? `Order counts: “${order_asked}”` : ordered && 'Order counts');

/** The reason comes first, then the evidence. @param {{run: Run, result: Result}} props */
export function ResultDetail({ run, result }) {
  const { answer, graded } = result;
  const fix = result.verdict === 'bad' && result.fix;
  const settings = {
    Catalog: result.catalog, Conversation: result.conversation, 'As of': result.as_of, Digits: result.digits,
    'Extra columns': result.extra_columns, Parameters: assignments(result.parameters),
  };
  return html`
    <section class="card stack">
      <div class="stack tight">
        <p class="row">
          <${VerdictBadge} verdict=${result.verdict} />
          <span class="small muted words grow">${dotted(graded && `Set in review; the grader said “${verdicts[graded].word}”`, reasonInWords(result.reason), orderOf(result), ...(result.tags ?? []))}</span>
        </p>
        <h2 class="words">${result.question}</h2>
      </div>
      <p class="notice lead words ${graded ?? result.verdict}">${worded(result.explanation)}</p>
      ${fix && html`<p class="lead words">${fix.summary}</p>`}
      ${furtherWarnings(result).map(({ message }) => html`
        <p class="words"><span class="badge needs_review">Warning</span> ${worded(message)}</p>`)}
      ${result.note && html`<p class="words"><span class="badge plain">Note</span> ${result.note}</p>`}
      ${Object.values(settings).some(Boolean) && html`<${Facts} facts=${settings} />`}
      ${result.reviews && html`<ol aria-label="Reviews">${result.reviews.map(reviewLine)}</ol>`}
    </section>
    ${run.mode === 'agent' ? html`<${Report} run=${run} result=${result} />` : html`
      <${Queries} result=${result} />
      ${fix && html`<${FixedQuery} run=${run} result=${result} fix=${fix} />`}
      <${RowDiff} result=${result} />`}
    ${answer && answer.steps.length > 0 && html`<section class="card stack tight"><h3>The agent’s steps</h3><${Steps} steps=${answer.steps} /></section>`}`;
}
