import { withQuery } from '../address.js';
import { html } from '../html.js';
import { Sql } from '../ui/Sql.js';
import { assignments } from '../words.js';

/** The server counts characters of the whole query, and Sql UTF-16 units of the trimmed one. @param {Fix} fix */
function spansOf({ sql, edits }) {
  const characters = [...sql];
  const lead = sql.length - sql.trimStart().length;
  /** @param {number} at */
  const offset = (at) => characters.slice(0, at).join('').length - lead;
  /** @type {[number, number][]} */
  const spans = [];
  for (const { start, end } of edits.flatMap(({ marks }) => marks ?? []).sort((a, b) => a.start - b.start)) {
    const from = Math.max(offset(start), spans.at(-1)?.[1] ?? 0);
    spans.push([from, Math.max(offset(end), from)]);
  }
  return spans;
}

/** The SQL page, with all that decided the query's rows when it was graded. @param {Run} run @param {Result} result @param {string} sql */
const onSqlPage = (run, result, sql) => withQuery('#/sql', {
  sql,
  catalog: result.catalog ?? run.catalog,
  dialect: run.dialect,
  as_of: result.as_of ?? run.as_of,
  parameters: assignments({ ...run.parameters, ...result.parameters }),
  ignore_case: run.ignore_case,
});

/** @param {{run: Run, result: Result, fix: Fix}} props */
export function FixedQuery({ run, result, fix }) {
  const spans = spansOf(fix);
  return html`
    <section class="card stack tight" aria-label="Fix">
      <div class="row spread">
        <h3>The agent’s query with the fix</h3>
        <a class="button" href=${onSqlPage(run, result, fix.sql)}>Open on the SQL page</a>
      </div>
      <${Sql} sql=${fix.sql} marks=${spans} />
      <p class="small muted">
        The edits are marked${spans.some(([start, end]) => start === end) && '; an empty mark is where something was removed'}. This query was run, and is good.
      </p>
    </section>`;
}
