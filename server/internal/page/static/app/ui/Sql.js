import { html } from '../html.js';
import { highlight } from './highlight.js';

/** @param {{sql: string, marks?: [start: number, end: number][]}} props marks are parts of the trimmed query, in order. */
export function Sql({ sql, marks = [] }) {
  const text = sql.trim();
  const parts = marks.map(([start, end], i) => html`
    ${highlight(text.slice(marks[i - 1]?.[1] ?? 0, start))}<mark>${highlight(text.slice(start, end))}</mark>`);
  return html`<pre class="code" tabindex="0">${parts}${highlight(text.slice(marks.at(-1)?.[1] ?? 0))}</pre>`;
}
