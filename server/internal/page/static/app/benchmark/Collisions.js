import { html } from '../html.js';
import { counted, named, orders } from '../words.js';

/** @typedef {import('./questionDraft.js').Draft} Draft */

/** @param {Draft[keyof Draft]} value */
function shown(value) {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string') return value || 'Empty';
  return value.map(({ file, rows }) => `${file ?? 'A result'}: ${counted(rows.length, 'row')}`).join('\n') || 'No rows';
}

/** @param {string} title @param {Draft} draft @param {keyof Draft} name */
const side = (title, draft, name) => html`
  <div class="stack tight"><p class="caption">${title}</p><pre class="code" tabindex="0">${name === 'ordered' ? new Map(orders).get(draft.ordered) : shown(draft[name])}</pre></div>`;

/**
 * Both sides of each field that someone else changed while the form was open.
 * @param {{names: (keyof Draft)[], mine: Draft, theirs: Draft, onTake: (name: keyof Draft) => void}} props
 */
export function Collisions({ names, mine, theirs, onTake }) {
  /** @param {keyof Draft} name */
  const sides = (name) => html`
    <div class="stack tight">
      <h2>${named(name)}</h2>
      <div class="columns">
        ${side('Yours', mine, name)}
        ${side('Saved meanwhile', theirs, name)}
      </div>
      <div class="row end"><button type="button" onClick=${() => onTake(name)}>Take the saved one</button></div>
    </div>`;
  return html`
    <section class="card stack" aria-label="Edits that collide">
      <p class="notice needs_review" role="alert">
        Nothing is saved yet: this question was changed while you edited it. Save again to keep yours.
      </p>
      ${names.map(sides)}
    </section>`;
}
