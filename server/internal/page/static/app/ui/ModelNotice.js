import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { worded } from '../options.js';
import { capital } from '../words.js';

/** Says how to get a model, for as long as there is none. @param {{need: string}} props */
export function ModelNotice({ need }) {
  const problem = useGet('/model', (/** @type {{problem?: string}} */ model) => (model.problem ? 5000 : 0)).data?.problem;
  if (!problem) return null;
  const parts = capital(worded(problem)).split('`').map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));
  return html`<div class="notice needs_review"><strong>${need}</strong><p>${parts}.</p></div>`;
}
