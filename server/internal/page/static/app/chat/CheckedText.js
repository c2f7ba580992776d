import { useMemo, useState } from 'preact/hooks';
import { html } from '../html.js';
import { closeDialog, Dialog } from '../ui/Dialog.js';
import { Markdown } from '../ui/Markdown.js';
import { capital, figure } from '../words.js';

/** The worst first. @type {Record<Claim['status'], {sign: string, tone: string, words: string}>} */
const statuses = {
  contradicted: { sign: '✗', tone: 'bad', words: 'contradicted by the rows' },
  unsupported: { sign: '?', tone: 'needs_review', words: 'not found in the rows' },
  derived: { sign: '=', tone: 'good', words: 'worked out from the rows' },
  found: { sign: '✓', tone: 'good', words: 'found in the rows' },
};

/** @param {string} text @param {Claim[]} claims @param {(claim: Claim) => void} onOpen @returns {TextMark[]} */
function marksOf(text, claims, onOpen) {
  // The server counts code points, of which an emoji is one, while a string's index counts it as two.
  const places = [0];
  for (const character of text) places.push(places[places.length - 1] + character.length);
  return claims.map((claim) => {
    const { sign, tone, words } = statuses[claim.status];
    // Markdown can part a claim, as in **1.2** million, and then only its last part has the sign.
    /** @type {TextMark['draw']} */
    const draw = (part, isLast) => html`
      <button type="button" class="claim ${claim.status} ${tone}" data-sign=${isLast ? sign : undefined} title=${capital(words)}
        aria-label="${part}: ${words}" aria-haspopup="dialog" onClick=${() => onOpen(claim)}>${part}</button>`;
    return { start: places[claim.start], end: places[claim.end], draw };
  });
}

/** @param {Claim[]} claims */
const tally = (claims) => Object.entries(statuses).map(([status, { sign, tone, words }]) => {
  const count = claims.filter((claim) => claim.status === status).length;
  return count > 0 && html`<li class="badge ${tone}"><span aria-hidden="true">${sign} </span>${figure(count)} ${words}</li>`;
});

/** @param {ClaimCell} cell */
const cellRow = ({ source, row, label, column, value }) => html`
  <tr>
    <td class="words">${label}<p class="small muted">Row ${figure(row)} of ${source}</p></td>
    <td class="words">${column}</td>
    <td class="number words">${value}</td>
  </tr>`;

/** @param {{claim: Claim, onClose: () => void}} props */
function Working({ claim: { text, status, working, cells }, onClose }) {
  const { sign, tone, words } = statuses[status];
  return html`
    <${Dialog} title="“${text}”" onClose=${onClose}>
      <p><span class="badge ${tone}"><span aria-hidden="true">${sign} </span>${capital(words)}</span></p>
      ${working && html`<p class="words">${working}</p>`}
      ${cells && html`
        <table class="list" aria-label="Cells">
          <thead><tr><th>Row</th><th>Column</th><th class="number">Value</th></tr></thead>
          <tbody>${cells.map(cellRow)}</tbody>
        </table>`}
      ${!cells && html`<p class="muted">${status === 'unsupported' ? 'It may be right, but the rows do not show it.' : 'Its cells are not stored.'}</p>`}
      <p class="row end"><button type="button" onClick=${(/** @type {{target: Element}} */ { target }) => closeDialog(target)}>Close</button></p>
    <//>`;
}

/** An answer's words, in which each claim shows how it stands to the rows. @param {{text: string, claims?: Claim[]}} props */
export function CheckedText({ text, claims }) {
  const [open, setOpen] = useState(/** @type {Claim | null} */ (null));
  const marks = useMemo(() => claims && marksOf(text, claims, setOpen), [text, claims]);
  return html`
    <div class="stack tight">
      <${Markdown} text=${text} marks=${marks} />
      ${claims && html`<ul class="row" aria-label="Checked statements">${tally(claims)}</ul>`}
      ${open && html`<${Working} claim=${open} onClose=${() => setOpen(null)} />`}
    </div>`;
}
