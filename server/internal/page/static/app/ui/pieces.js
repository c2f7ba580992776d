// Parts of a text that know where they stand in it, so that a span of the text can be marked wherever it is drawn.

/** @param {Piece} piece @param {number} from @param {number} [to] @returns {Piece} */
export const cut = (piece, from, to) => ({ ...piece, text: piece.text.slice(from, to), at: piece.at + from });

/** @param {Piece} piece @param {RegExp} prefix */
export const after = (piece, prefix) => cut(piece, prefix.exec(piece.text)?.[0].length ?? 0);

/** @param {Piece} piece */
export const trimmed = (piece) => cut(after(piece, /^\s*/), 0, piece.text.trim().length);

/** @param {Piece} piece @param {RegExp} separator With the flag g. */
export function split(piece, separator) {
  const parts = [];
  let start = 0;
  for (const match of piece.text.matchAll(separator)) {
    parts.push(cut(piece, start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, cut(piece, start)];
}

/** Draws a piece as text, with what it has of each mark. @param {Piece} piece @returns {Children[]} */
export function plain({ text, at, marks }) {
  const drawn = [];
  let done = 0;
  for (const { start, end, draw } of marks) {
    const [from, to] = [Math.max(start - at, done), Math.min(end - at, text.length)];
    if (from >= to) continue;
    drawn.push(text.slice(done, from), draw(text.slice(from, to), at + to === end));
    done = to;
  }
  return [...drawn, text.slice(done)];
}
