import { useMemo, useState } from 'preact/hooks';
import { html } from '../html.js';
import { worded } from '../options.js';
import { counted } from '../words.js';
import { columnsWithin, isNumeric, rowHeight, sum, textOf, widthsOf } from './cells.js';
import { contrasted, writersOf } from './readable.js';

const [drawnRows, spareRows, spareWidth, longestCell] = [36, 10, 400, 2000];

/**
 * Draws only the rows and columns near its window, so its size hardly matters. marked gets -1 as the row of the header.
 * against gives the cell from which one differs, if there is any.
 * @typedef {(row: number, column: number) => unknown} AtCell
 * @param {{table: Rows, label: string, note?: string, marked?: AtCell, against?: AtCell}} props
 */
export function DataTable({ table, label, note, marked, against }) {
  const { columns, rows, truncated } = table;
  const writers = useMemo(() => writersOf(table), [table]);
  /** @param {number} r @param {number} c */
  function written(r, c) {
    const other = against?.(r, c);
    return other === undefined ? writers[c](rows[r][c]) : contrasted(rows[r][c], other, writers[c]);
  }
  const widths = useMemo(() => widthsOf(table, written), [table]);
  const [scrolled, setScrolled] = useState({ top: 0, left: 0 });
  const top = Math.max(0, Math.min(Math.floor(scrolled.top / rowHeight) - spareRows, rows.length - drawnRows));
  const shown = rows.slice(top, top + drawnRows);
  const [first, end] = columnsWithin(widths, Math.min(scrolled.left, sum(widths)) - spareWidth, scrolled.left + innerWidth + spareWidth);

  /** @param {number} r @param {(c: number) => unknown} cellAt */
  const line = (r, cellAt) => html`
    <tr key=${r} aria-rowindex=${r + 2}>
      <td class="gap" aria-hidden="true" />
      ${columns.slice(first, end).map((column, i) => {
        const [c, cell] = [first + i, cellAt(first + i)];
        const [exact, differs] = [textOf(cell).slice(0, longestCell), marked?.(r, c)];
        const text = r < 0 ? exact : written(r, c).slice(0, longestCell);
        const look = [isNumeric(column) && 'number', cell === null && 'null', differs && 'marked'].filter(Boolean).join(' ');
        return html`
          <${r < 0 ? 'th' : 'td'} key=${c} class=${look} aria-colindex=${c + 1}
            title=${r < 0 ? `${text}: ${column.type}` : exact}>
            ${text}${differs && html`<span class="unseen"> (differs)</span>`}
          <//>`;
      })}
      <td class="gap" aria-hidden="true" />
    </tr>`;
  /** @param {string} key @param {number} count */
  const gap = (key, count) => count > 0 && html`<tr key=${key} class="gap" aria-hidden="true" style=${{ height: `${count * rowHeight}px` }}><td /></tr>`;

  return html`
    <div class="stack tight">
      ${table.stale_data && html`<p class="notice needs_review words">${worded(table.stale_data)}</p>`}
      <div class="grid" tabindex="0" role="group" aria-label=${label}
        onScroll=${(/** @type {{target: Element}} */ { target }) => setScrolled({ top: target.scrollTop, left: target.scrollLeft })}>
        <table style=${{ width: `${sum(widths)}px` }} aria-rowcount=${rows.length + 1} aria-colcount=${columns.length}>
          <colgroup>
            ${[sum(widths.slice(0, first)), ...widths.slice(first, end)].map((width) => html`<col style=${{ width: `${width}px` }} />`)}
            <col />
          </colgroup>
          <thead>${line(-1, (c) => columns[c].name)}</thead>
          <tbody>
            ${gap('above', top)}
            ${shown.map((row, i) => line(top + i, (c) => row[c]))}
            ${gap('below', rows.length - top - shown.length)}
          </tbody>
        </table>
      </div>
      <p class="small muted">${note ?? `${truncated ? 'The first ' : ''}${counted(rows.length, 'row')}${truncated ? '; there are more' : ''}`}</p>
    </div>`;
}
