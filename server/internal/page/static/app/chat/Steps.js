import { html } from '../html.js';
import { named } from '../words.js';

/** @type {Fields} */
const titles = {
  context: 'Chose tables and examples', plan: 'Made a plan', choose: 'Chose between plans', split: 'Split the question',
  write: 'Wrote a query', repair: 'Repaired the query',
  mend: 'Mended the query', query: 'Ran the query', words: 'Put it in words', request: 'Asked the agent',
};

/** @param {string} label @param {string} [text] */
const part = (label, text) => text && html`<div><p class="caption">${label}</p><pre class="code" tabindex="0">${text}</pre></div>`;

/** @param {{steps: Step[]}} props */
export function Steps({ steps }) {
  return html`
    <ol class="steps">
      ${steps.map(({ kind, input, output, error, seconds }) => html`
        <li>
          <details>
            <summary class="small">${Object.hasOwn(titles, kind) ? titles[kind] : named(kind)}${kind === 'plan' && `: ${output}`}${error && html`<span class="toned bad">, which failed</span>`} · ${seconds.toFixed(1)} s</summary>
            <div class="stack tight">${part('Given', input)}${part('Result', output)}${part('Error', error)}</div>
          </details>
        </li>`)}
    </ol>`;
}
