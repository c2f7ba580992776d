import { useLayoutEffect, useRef } from 'preact/hooks';
import { html } from '../html.js';
import { spell } from './Differences.js';
import { settle } from './drafts.js';
import { titleOf } from './parts.js';

/** Both sides of each edit that collided with someone else's. @param {{agent: string, conflicts: Conflict[]}} props */
export function Conflicts({ agent, conflicts }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  // The save bar can be far below.
  useLayoutEffect(() => box.current?.focus(), [conflicts]);
  if (!conflicts.length) return null;
  /** @param {Conflict} conflict @param {'mine' | 'theirs'} side @param {string} caption @param {string} label */
  const choice = (conflict, side, caption, label) => html`
    <div class="card stack tight">
      <p class="caption">${caption}</p>
      <p class="words grow">${conflict[side] === undefined ? html`<em>Removed</em>` : spell(conflict[side])}</p>
      <div class="row"><button type="button" onClick=${() => settle(agent, conflict, side)}>${label}</button></div>
    </div>`;
  return html`
    <section ref=${box} class="notice needs_review stack" tabindex="-1" aria-label="Conflicts">
      <div>
        <h2>Not saved yet: someone else has changed the same thing</h2>
        <p>All other edits are merged in the form. Choose a side and save again. Where you choose none, yours is kept.</p>
      </div>
      ${conflicts.map((conflict) => html`
        <div class="stack tight">
          <h3>${titleOf(conflict.part)}</h3>
          <div class="columns">
            ${choice(conflict, 'mine', 'Yours', 'Keep mine')}
            ${choice(conflict, 'theirs', 'Theirs', 'Take theirs')}
          </div>
        </div>`)}
    </section>`;
}
