// Finds the parts in which two queries differ. Spacing, comments, letter case and aliases do not count.

/**
 * A word, a value or a sign. A column has the table that its qualifier stands for.
 * @typedef {{key: string, table?: string, start: number, end: number}} Token
 * @typedef {[start: number, end: number]} Span
 */

const name = String.raw`(?:[\p{L}_][\p{L}\p{N}_$]*|"[^"]*"|\x60[^\x60]*\x60|\[[\p{L}_][^\]]*\])`;
const token = new RegExp(String.raw`--.*|/\*[^]*?\*/|'(?:[^']|'')*'|${name}(?:\.${name})*|\d[\d.]*|[<>=!|:]+|\S`, 'gu');
const namePart = new RegExp(name, 'gu');
const isName = new RegExp(`^${name}`, 'u');

/** Words that can follow a table, and are not its alias. */
const clauses = new Set(`where group order having limit offset fetch on using join inner left right full cross natural semi anti
  asof union except intersect qualify window select pivot unpivot tablesample with lateral`.split(/\s+/));

/** Past this many pairs of tokens, comparing would stall the page. */
const mostPairs = 4_000_000;

/** @param {RegExpExecArray} match @returns {Token} */
function read({ 0: text, index: start }) {
  const end = start + text.length;
  if (!isName.test(text)) return { key: text, start, end };
  const parts = (text.match(namePart) ?? []).map((part) => part.replace(/^["`[]|["`\]]$/g, '').toLowerCase());
  return { key: parts[parts.length - 1], table: parts.at(-2), start, end };
}

/** @param {string} sql */
function tokensOf(sql) {
  const all = [...sql.matchAll(token)].filter(([text]) => !/^(--|\/\*|;)/.test(text)).map(read);
  /** @param {number} i */
  const isAlias = (i) => all[i] && isName.test(sql.slice(all[i].start, all[i].end)) && !clauses.has(all[i].key);
  const tables = new Map();
  const kept = [];
  for (let i = 0; i < all.length; i++) {
    const namesColumn = all[i].key === 'as' && [',', 'from', undefined].includes(all[i + 2]?.key) && isAlias(i + 1);
    if (namesColumn) {
      i++;
      continue;
    }
    kept.push(all[i]);
    const alias = all[i + 1]?.key === 'as' ? i + 2 : i + 1;
    if (['from', 'join'].includes(all[i - 1]?.key) && isAlias(i) && isAlias(alias)) {
      tables.set(all[alias].key, all[i].key);
      i = alias;
    }
  }
  return kept.map((kept) => ({ ...kept, table: tables.get(kept.table) ?? kept.table }));
}

/** @param {Token} a @param {Token} b */
const alike = (a, b) => a.key === b.key && (!a.table || !b.table || a.table === b.table);

/** The tokens of both that are in a longest sequence which they share. @param {Token[]} a @param {Token[]} b */
function sharedTokens(a, b) {
  // longest[i][j] is the length of that sequence for the first i of a and the first j of b.
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      longest[i][j] = alike(a[i - 1], b[j - 1]) ? longest[i - 1][j - 1] + 1 : Math.max(longest[i - 1][j], longest[i][j - 1]);
    }
  }
  // Of several partners a token takes the first, so that an added clause is marked as a whole.
  const shared = new Set();
  for (let [i, j] = [a.length, b.length]; longest[i][j] > 0;) {
    if (longest[i - 1][j] === longest[i][j]) i--;
    else if (longest[i][j - 1] === longest[i][j]) j--;
    else shared.add(a[--i]).add(b[--j]);
  }
  return shared;
}

/** Joins neighbours that are not shared. @param {Token[]} tokens @param {Set<Token>} shared */
function spansOf(tokens, shared) {
  /** @type {Span[]} */
  const spans = [];
  tokens.forEach((token, i) => {
    if (shared.has(token)) return;
    if (i > 0 && !shared.has(tokens[i - 1])) spans[spans.length - 1][1] = token.end;
    else spans.push([token.start, token.end]);
  });
  return spans;
}

/** The spans of each query that the other lacks. @param {string} first @param {string} second @returns {Span[][]} */
export function queryDiff(first, second) {
  const [a, b] = [tokensOf(first), tokensOf(second)];
  if (!a.length || !b.length || a.length * b.length > mostPairs) return [[], []];
  const shared = sharedTokens(a, b);
  return [spansOf(a, shared), spansOf(b, shared)];
}
