// A result's cells as exact text, and how much room they take.

/** In pixels, as css/data.css sets them. */
export const rowHeight = 29;
const [letterWidth, padding, mostLetters, sampledRows] = [7.9, 26, 48, 200];

/** @param {Column} column */
export const isNumeric = ({ type }) => /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|FLOAT|DOUBLE|DECIMAL\([\d, ]+\))$/.test(type);

/** @param {unknown} cell */
export const textOf = (cell) => (cell === null ? 'NULL' : typeof cell === 'object' ? JSON.stringify(cell) : String(cell));

/** A number is never cut, so all of its rows count. @param {Rows} table @param {(row: number, column: number) => string} shown */
export function widthsOf({ columns, rows }, shown) {
  return columns.map((column, c) => {
    const measured = isNumeric(column) ? rows : rows.slice(0, sampledRows);
    const letters = measured.reduce((most, _, r) => Math.max(most, shown(r, c).length), Math.max(column.name.length, 4));
    return Math.ceil(Math.min(letters, mostLetters) * letterWidth) + padding;
  });
}

/** The columns from first up to end cover a span of pixels. @param {number[]} widths @param {number} left @param {number} right */
export function columnsWithin(widths, left, right) {
  let [first, end, edge] = [0, 0, 0];
  for (; end < widths.length && edge < right; end++) {
    edge += widths[end];
    if (edge <= left) first = end + 1;
  }
  return [first, end];
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
