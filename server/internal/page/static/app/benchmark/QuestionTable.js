import { path, withQuery } from '../address.js';
import { html } from '../html.js';
import { counted } from '../words.js';

/** @param {Question} question */
function truthOf({ expect, expected_sql, expected_result, expected_answer, note }) {
  if (expect) return html`<span class="clamp muted">A ${expect}</span>`;
  if (expected_sql) return html`<code class="clamp muted">${expected_sql}</code>`;
  if (expected_result) return html`<span class="clamp muted">Rows</span>`;
  if (expected_answer || note) return html`<span class="clamp muted">${expected_answer ?? note}</span>`;
  return html`<span class="badge needs_review">None</span>`;
}

/**
 * A row is a question with its phrasings, which are selected together.
 * @param {{agent: string, matching: Question[][], shown: Question[][], ticked: Set<string>, onTick: (ids: Set<string>) => void}} props
 */
export function QuestionTable({ agent, matching, shown, ticked, onTick }) {
  const confirming = path`#/agents/${agent}/benchmark/confirm`;
  const unconfirmed = matching.flat().filter((question) => question.unconfirmed).length;
  /** @param {string} label @param {Question[]} questions */
  function box(label, questions) {
    const all = questions.every(({ id }) => ticked.has(id));
    function toggle() {
      const ids = new Set(ticked);
      for (const { id } of questions) ids[all ? 'delete' : 'add'](id);
      onTick(ids);
    }
    return html`<input type="checkbox" aria-label=${label} checked=${all} onChange=${toggle} />`;
  }
  /** @param {Question} question */
  const addressOf = ({ id }) => withQuery(path`#/agents/${agent}/benchmark/question`, { id });
  /** @param {Question[]} group */
  function row(group) {
    const [first, ...phrasings] = group;
    return html`
      <tr key=${first.id}>
        <td class="fit">${box(`Select: ${first.question}`, group)}</td>
        <td>
          <a class="name clamp" href=${addressOf(first)}>${first.question}</a>
          ${phrasings.map((phrasing) => html`<p class="small muted clamp">or: <a class="muted" href=${addressOf(phrasing)}>${phrasing.question}</a></p>`)}
        </td>
        <td class="truth">
          ${first.unconfirmed && html`
            <p><a class="badge needs_review" href=${withQuery(confirming, { id: first.id })}>Unconfirmed</a></p>`}
          ${truthOf(first)}
        </td>
        <td class="tags small muted"><span class="clamp">${first.tags?.join(', ')}</span></td>
      </tr>`;
  }
  return html`
    ${unconfirmed > 0 && html`
      <p class="notice needs_review">
        A run leaves ${counted(unconfirmed, 'unconfirmed question')} for review. <a href=${confirming}>Look at the rows and accept each</a>
      </p>`}
    <table class="list">
      <thead><tr><th>${box('Select all that match', matching.flat())}<span class="unseen">Selected</span></th><th>Question</th><th>Ground truth</th><th>Tags</th></tr></thead>
      <tbody>${shown.map(row)}</tbody>
    </table>`;
}
