import { html } from '../html.js';
import { worded } from '../options.js';
import { capital } from '../words.js';

/** @param {{error?: Error | string, children?: Children}} props */
export function Problem({ error, children }) {
  if (!error) return null;
  return html`
    <div class="notice bad row" role="alert">
      <p class="words grow">${capital(typeof error === 'string' ? worded(error) : worded(error.message, Reflect.get(error, 'options')))}</p>
      ${children}
    </div>`;
}
