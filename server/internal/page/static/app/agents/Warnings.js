import { path } from '../address.js';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';

const mostShown = 20;

/**
 * How a version stands with the loaded data.
 * @param {string} agent
 * @param {number} [version]
 * @returns {Loaded<Checkup | null>}
 */
export const useCheckup = (agent, version) =>
  useLoad(`${agent} ${version}`, async () => (version ? get(path`/agents/${agent}/check?version=${version}`) : null));

/** @param {{version?: number, warnings?: string[]}} props */
export function Warnings({ version, warnings = [] }) {
  if (!warnings.length) return null;
  return html`
    <div class="notice needs_review stack tight">
      <strong>Version ${version} may fail or give wrong answers</strong>
      <ul class="stack tight">
        ${warnings.slice(0, mostShown).map((warning) => html`<li class="words">${warning}</li>`)}
        ${warnings.length > mostShown && html`<li>And ${warnings.length - mostShown} more.</li>`}
      </ul>
    </div>`;
}
