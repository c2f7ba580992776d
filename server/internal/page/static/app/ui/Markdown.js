// Draws the Markdown that models write. It builds elements and never markup, and leaves links, images and HTML as text.
import { html } from '../html.js';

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

/** @param {string} text @returns {Children[]} */
function inline(text) {
  const drawn = [];
  let end = 0;
  for (const match of text.matchAll(span)) {
    const { escaped, code, strong, starred, underscored } = match.groups ?? {};
    drawn.push(text.slice(end, match.index));
    if (escaped) drawn.push(escaped);
    else if (code) drawn.push(html`<code>${code}</code>`);
    else if (strong) drawn.push(html`<strong>${inline(strong)}</strong>`);
    else drawn.push(html`<em>${inline(starred ?? underscored)}</em>`);
    end = match.index + match[0].length;
  }
  return [...drawn, text.slice(end)];
}

const fence = /^\s*```[^`]*$/;
const heading = /^#{1,6} +/;
const rule = /^ *(-{3,}|\*{3,}|_{3,}) *$/;
const quote = /^> ?/;
const bullet = /^(?:[-*+•]|(\d{1,9})[.)]) +/;
const tableRule = /^(?=.*\|)(?=.*-)[ |:-]+$/;

/** Takes lines off the front for as long as they belong. @param {string[]} lines @param {(line: string) => unknown} belongs */
function take(lines, belongs) {
  const end = lines.findIndex((line) => !belongs(line));
  return lines.splice(0, end < 0 ? lines.length : end);
}

/** @param {string[]} lines */
function code(lines) {
  lines.shift();
  const body = take(lines, (line) => !fence.test(line));
  lines.shift();
  return html`<pre class="code" tabindex="0">${body.join('\n')}</pre>`;
}

/** @param {string[]} lines */
function table(lines) {
  /** @param {string} line */
  const cellsOf = (line) => line.trim().replace(/^\||\|$/g, '').split(/(?<!\\)\|/).map((cell) => cell.trim());
  const [header, alignments, ...rows] = take(lines, (line) => line.includes('|')).map(cellsOf);
  /** @param {string[]} cells @param {string} tag */
  const row = (cells, tag) => html`
    <tr>
      ${cells.map((cell, i) => html`<${cell ? tag : 'td'} class=${/^-+:$/.test(alignments[i]) && 'number'}>${inline(cell)}<//>`)}
    </tr>`;
  return html`<table><thead>${row(header, 'th')}</thead><tbody>${rows.map((cells) => row(cells, 'td'))}</tbody></table>`;
}

/** An item keeps its own number, as the words around it may cite that. @param {string[]} lines @param {number} depth */
function list(lines, depth) {
  /** @param {string} line */
  const numberOf = (line) => bullet.exec(line)?.[1];
  const numbered = Boolean(numberOf(lines[0]));
  const items = [];
  while (bullet.test(lines[0] ?? '') && Boolean(numberOf(lines[0])) === numbered) {
    const [first] = lines.splice(0, 1);
    const rest = take(lines, (line) => /^(\s|$)/.test(line));
    const indent = rest.find((line) => line.trim())?.search(/\S/);
    const inside = [first.replace(bullet, ''), ...rest.map((line) => line.replace(new RegExp(`^\\s{0,${indent ?? 0}}`), ''))];
    items.push(html`<li value=${numberOf(first)}>${blocks(inside, depth + 1)}</li>`);
  }
  return html`<${numbered ? 'ol' : 'ul'}>${items}<//>`;
}

/**
 * Returns what draws the block that the lines start with, unless that is a paragraph.
 * @param {string[]} lines
 * @param {number} depth
 */
function blockAt(lines, depth) {
  const [line, next = ''] = lines;
  /** @param {RegExp} mark */
  const without = (mark) => lines.splice(0, 1)[0].replace(mark, '');
  if (fence.test(line)) return () => code(lines);
  if (rule.test(line)) return () => html`<hr />${without(rule)}`;
  // A real heading would break the outline of the page around it.
  if (heading.test(line)) return () => html`<p><strong>${inline(without(heading))}</strong></p>`;
  if (line.includes('|') && tableRule.test(next)) return () => table(lines);
  if (depth >= deepest) return undefined;
  if (bullet.test(line)) return () => list(lines, depth);
  if (!quote.test(line)) return undefined;
  return () => {
    const quoted = take(lines, (line) => quote.test(line)).map((line) => line.replace(quote, ''));
    return html`<blockquote>${blocks(quoted, depth + 1)}</blockquote>`;
  };
}

/** Uses up the lines. @param {string[]} lines @param {number} depth @returns {Children[]} */
function blocks(lines, depth) {
  const drawn = [];
  while (lines.length) {
    const block = blockAt(lines, depth);
    if (block) {
      drawn.push(block());
    } else if (!lines[0].trim()) {
      lines.shift();
    } else {
      const paragraph = [lines.shift()];
      while (lines[0]?.trim() && !blockAt(lines, depth)) paragraph.push(lines.shift());
      drawn.push(html`<p class="words">${inline(paragraph.join('\n'))}</p>`);
    }
  }
  return drawn;
}

/** @param {{text: string}} props */
export function Markdown({ text }) {
  const drawn = text.length > longest ? html`<p class="words">${text}</p>` : blocks(text.split(/\r?\n/), 0);
  return html`<div class="markdown">${drawn}</div>`;
}
