// Draws the Markdown that models write. It builds elements and never markup, and leaves links, images and HTML as text.
import { html } from '../html.js';
import { after, cut, plain, split, trimmed } from './pieces.js';

/** Past these a text stays plain, as a model that repeats itself could make the drawing slow. */
const [longest, deepest] = [50_000, 4];

const span = new RegExp([
  /\\(?<escaped>[\\`*_#|$~.-])/,
  /`(?<code>[^`\n]+)`/,
  /\*\*(?<strong>[^\s*].{0,500}?)(?<!\s)\*\*(?!\*)/,
  // A star in count(*) or 2*3*4, and an underscore in a name, stress nothing.
  /(?<![\p{L}\p{N}*)])\*(?<starred>[\p{L}\p{N}"'$][^*\n]*)(?<![\s(])\*(?![\p{L}\p{N}])/u,
  /(?<![\p{L}\p{N}_])_(?<underscored>[^\s_][^_\n]*)(?<!\s)_(?![\p{L}\p{N}_])/u,
].map(({ source }) => source).join('|'), 'gu');

/** @param {Piece} piece @returns {Children[]} */
function inline(piece) {
  const drawn = [];
  let end = 0;
  for (const match of piece.text.matchAll(span)) {
    const { escaped, code, strong } = match.groups ?? {};
    drawn.push(plain(cut(piece, end, match.index)));
    end = match.index + match[0].length;
    const signs = strong ? 2 : 1;
    const inside = cut(piece, match.index + signs, escaped ? end : end - signs);
    if (escaped) drawn.push(plain(inside));
    else if (code) drawn.push(html`<code>${plain(inside)}</code>`);
    else drawn.push(html`<${strong ? 'strong' : 'em'}>${inline(inside)}<//>`);
  }
  return [...drawn, plain(cut(piece, end))];
}

/** @param {Piece[]} lines @param {(line: Piece) => Children} draw */
const joined = (lines, draw) => lines.map((line, i) => [i > 0 && '\n', draw(line)]);

const fence = /^\s*```[^`]*$/;
const heading = /^#{1,6} +/;
const rule = /^ *(-{3,}|\*{3,}|_{3,}) *$/;
const quote = /^> ?/;
const bullet = /^(?:[-*+•]|(\d{1,9})[.)]) +/;
const tableRule = /^(?=.*\|)(?=.*-)[ |:-]+$/;

/** Takes lines off the front for as long as they belong. @param {Piece[]} lines @param {(line: string) => unknown} belongs */
function take(lines, belongs) {
  const end = lines.findIndex(({ text }) => !belongs(text));
  return lines.splice(0, end < 0 ? lines.length : end);
}

/** @param {Piece[]} lines */
function code(lines) {
  lines.shift();
  const body = take(lines, (line) => !fence.test(line));
  lines.shift();
  return html`<pre class="code" tabindex="0">${joined(body, plain)}</pre>`;
}

/** @param {Piece} line */
function cellsOf(line) {
  const row = after(trimmed(line), /^\|/);
  return split(row.text.endsWith('|') ? cut(row, 0, -1) : row, /(?<!\\)\|/g).map(trimmed);
}

/** @param {Piece[]} lines */
function table(lines) {
  const [header, alignments, ...rows] = take(lines, (line) => line.includes('|')).map(cellsOf);
  /** @param {Piece[]} cells @param {string} tag */
  const row = (cells, tag) => html`
    <tr>
      ${cells.map((cell, i) => html`
        <${cell.text ? tag : 'td'} class=${/^-+:$/.test(alignments[i]?.text) && 'number'}>${inline(cell)}<//>`)}
    </tr>`;
  return html`<table><thead>${row(header, 'th')}</thead><tbody>${rows.map((cells) => row(cells, 'td'))}</tbody></table>`;
}

/** An item keeps its own number, as the words around it may cite that. @param {Piece[]} lines @param {number} depth */
function list(lines, depth) {
  /** @param {Piece} line */
  const numberOf = (line) => bullet.exec(line.text)?.[1];
  const numbered = Boolean(numberOf(lines[0]));
  const items = [];
  while (bullet.test(lines[0]?.text ?? '') && Boolean(numberOf(lines[0])) === numbered) {
    const [first] = lines.splice(0, 1);
    const rest = take(lines, (line) => /^(\s|$)/.test(line));
    const indent = rest.find(({ text }) => text.trim())?.text.search(/\S/);
    const inside = [after(first, bullet), ...rest.map((line) => after(line, new RegExp(`^\\s{0,${indent ?? 0}}`)))];
    items.push(html`<li value=${numberOf(first)}>${blocks(inside, depth + 1)}</li>`);
  }
  return html`<${numbered ? 'ol' : 'ul'}>${items}<//>`;
}

/**
 * Returns what draws the block that the lines start with, unless that is a paragraph.
 * @param {Piece[]} lines
 * @param {number} depth
 */
function blockAt(lines, depth) {
  const [line, next] = [lines[0].text, lines[1]?.text ?? ''];
  /** @param {RegExp} mark */
  const without = (mark) => after(lines.splice(0, 1)[0], mark);
  if (fence.test(line)) return () => code(lines);
  if (rule.test(line)) return () => html`<hr />${without(rule).text}`;
  // A real heading would break the outline of the page around it.
  if (heading.test(line)) return () => html`<p><strong>${inline(without(heading))}</strong></p>`;
  if (line.includes('|') && tableRule.test(next)) return () => table(lines);
  if (depth >= deepest) return undefined;
  if (bullet.test(line)) return () => list(lines, depth);
  if (!quote.test(line)) return undefined;
  return () => {
    const quoted = take(lines, (line) => quote.test(line)).map((line) => after(line, quote));
    return html`<blockquote>${blocks(quoted, depth + 1)}</blockquote>`;
  };
}

/** Uses up the lines. @param {Piece[]} lines @param {number} depth @returns {Children[]} */
function blocks(lines, depth) {
  const drawn = [];
  while (lines.length) {
    const block = blockAt(lines, depth);
    if (block) {
      drawn.push(block());
    } else if (!lines[0].text.trim()) {
      lines.shift();
    } else {
      const paragraph = lines.splice(0, 1);
      while (lines[0]?.text.trim() && !blockAt(lines, depth)) paragraph.push(...lines.splice(0, 1));
      drawn.push(html`<p class="words">${joined(paragraph, inline)}</p>`);
    }
  }
  return drawn;
}

/** The marks are in the text's order. @param {{text: string, marks?: TextMark[]}} props */
export function Markdown({ text, marks = [] }) {
  const whole = { text, at: 0, marks };
  const drawn = text.length > longest ? html`<p class="words">${plain(whole)}</p>` : blocks(split(whole, /\r?\n/g), 0);
  return html`<div class="markdown">${drawn}</div>`;
}
