import { withQuery } from '../address.js';
import { html } from '../html.js';
import { accuracy, counted, figure } from '../words.js';

const few = 5;
const most = 200;

/** @param {Run} run @param {string} cause */
const resultsOf = (run, cause) => withQuery(`#/runs/${run.id}`, { cause });

/** @param {Run} run @param {Cause[]} causes @param {string} [chosen] */
function table(run, causes, chosen) {
  /** @param {Cause} cause */
  function row({ id, summary, sql = '', results, alone, if_mended }) {
    const rest = results.length - alone;
    return html`
      <tr key=${id}>
        <td>
          <a class="name clamp" href=${resultsOf(run, id)} aria-current=${id === chosen}>${summary.slice(0, summary.length - sql.length)}<code>${sql}</code></a>
          ${rest > 0 && html`<p class="small muted">${figure(rest)} ${rest === 1 ? 'needs' : 'need'} another edit too</p>`}
        </td>
        <td class="number fit">${accuracy(if_mended)}</td>
      </tr>`;
  }
  return html`
    <table class="list middle">
      <thead><tr><th>Cause</th><th class="number fit">Accuracy if mended</th></tr></thead>
      <tbody>${causes.map(row)}</tbody>
    </table>`;
}

/** Causes of a single question say no more than its fix, so many of them are folded away. @param {{run: Run, chosen?: string}} props */
export function RunCauses({ run, chosen }) {
  const { causes = [], without_fix: unfixed = 0 } = run;
  if (!causes.length) return null;
  const first = causes.length <= 3 ? causes : causes.filter(({ questions }) => questions > 1).slice(0, few);
  const rest = causes.filter((cause) => !first.includes(cause));
  const folded = first.length ? counted(rest.length, 'more cause') : `${counted(rest.length, 'cause')}, each of a single question`;
  return html`
    <section class="stack tight" aria-label="Causes">
      <div class="row spread">
        <h2>Causes</h2>
        ${unfixed > 0 && html`
          <a class="small" href=${resultsOf(run, 'no_fix')}>${counted(unfixed, 'bad answer')} with no fix</a>`}
      </div>
      ${first.length > 0 && table(run, first, chosen)}
      ${rest.length > 0 && html`
        <details>
          <summary>${folded}${rest.length > most && `, of which these are the first ${most}`}</summary>
          ${table(run, rest.slice(0, most), chosen)}
        </details>`}
    </section>`;
}
