import { html } from '../html.js';
import { named } from '../words.js';

/** In the order in which they are listed, with their words and tones. @type {Record<QuestionChange['kind'], string[]>} */
const kinds = {
  clash: ['Same id', 'needs_review'],
  deleted: ['Delete', 'bad'],
  changed: ['Change', 'info'],
  added: ['Add', 'good'],
};

/** @param {string} text */
const value = (text) => (text ? html`<span class="words">${text}</span>` : html`<em class="muted">empty</em>`);

/** @param {QuestionChange} change */
const row = ({ kind, id, question, fields }) => html`
  <tr>
    <td class="fit"><span class="badge ${kinds[kind][1]}">${kinds[kind][0]}</span></td>
    <td>
      <p class="words">${kind === 'clash' && html`<span class="muted">${id}: </span>`}${question}</p>
      ${fields?.map(({ name, before, after }) => (kind === 'clash'
        ? html`<p class="small"><span class="muted">In the file: </span>${value(after)}</p>`
        : html`<p class="small"><span class="muted">${named(name)}: </span>${value(before)} → ${value(after)}</p>`))}
    </td>
  </tr>`;

/** What a change would do to a benchmark's questions. @param {{changes: QuestionChange[]}} props */
export const ChangeTable = ({ changes }) => html`
  <div class="scrolling" tabindex="0" role="group" aria-label="What would change">
    <table class="list">
      <thead><tr><th>Would</th><th>Question</th></tr></thead>
      <tbody>${Object.keys(kinds).flatMap((kind) => changes.filter((change) => change.kind === kind)).map(row)}</tbody>
    </table>
  </div>`;
