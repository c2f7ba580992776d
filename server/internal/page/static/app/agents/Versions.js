import { useState } from 'preact/hooks';
import { paging, path, withQuery } from '../address.js';
import { post } from '../api.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Pager } from '../ui/Pager.js';
import { tell } from '../ui/Toasts.js';
import { when } from '../words.js';
import { AgentPage } from './AgentPage.js';
import { Differences } from './Differences.js';
import { titleOf } from './parts.js';

/** Gives the likes of "Instructions: 1 added, 2 removed". @param {Revision['changes'][number]} change */
function inWords({ part, ...counts }) {
  const told = Object.entries(counts).map(([what, count]) => `${count} ${what}`);
  return `${titleOf(part)}: ${told.join(', ') || 'reordered'}`;
}

/** What a version changed, in counts that open to the changes themselves. @param {{agent: string, revision: Revision}} props */
function Summary({ agent, revision: { version, changes } }) {
  const [open, setOpen] = useState(false);
  return html`
    <details onToggle=${(/** @type {{target: HTMLDetailsElement}} */ event) => setOpen(event.target.open)}>
      <summary>${version === 1 ? 'Created' : changes.map(inWords).join(' · ') || 'Gave the questions their ids'}</summary>
      ${open && html`<div class="stack tight"><${Differences} agent=${agent} from=${version - 1} to=${version} /></div>`}
    </details>`;
}

/** An agent's history. @param {Route} route */
export function Versions({ params: { agent }, query }) {
  const session = useSession();
  /** @type {Loaded<{versions: Revision[], total: number}>} */
  const loaded = useGet(withQuery(path`/agents/${agent}/versions`, paging(query)));
  const latest = loaded.data?.total ?? 0;
  /** @param {number} version */
  async function restore(version) {
    const saved = await post(path`/agents/${agent}/versions/${version}/restore?base=${latest}`).finally(loaded.reload);
    const done = `Version ${version} is restored, as version ${saved.version} of the sandbox.`;
    tell([done, ...saved.warnings.slice(0, 1)].join(' '), saved.warnings.length ? 'info' : 'good');
    session.reload();
  }
  /** @param {number} version */
  const restorer = (version) => html`
    <${FormDialog} class="quiet" label="Restore" aria-label="Restore version ${version}" title="Restore version ${version}?"
      submit="Restore" onSubmit=${() => restore(version)}>
      <p>The sandbox changes as below, in a new version. Production stays as it is, and the history keeps version ${latest}.</p>
      <${Differences} agent=${agent} from=${latest} to=${version} ignored="connection"><p class="muted">Nothing differs.</p><//>
    <//>`;
  /** @param {Revision} revision */
  const row = (revision) => html`
    <tr key=${revision.version}>
      <td class="fit">
        <p class="row stages">
          v${revision.version}
          ${revision.version === latest && html`<span class="badge plain">Sandbox</span>`}
          ${revision.published && html`<span class="badge good">Production</span>`}
        </p>
      </td>
      <td><${Summary} agent=${agent} revision=${revision} /></td>
      <td class="small muted fit">
        ${when(revision.created_at)}
        <p class="clip">${revision.author ?? 'The workspace’s owner'}</p>
      </td>
      <td class="fit">${revision.version !== latest && restorer(revision.version)}</td>
    </tr>`;
  return html`
    <${AgentPage} agent=${agent}>
      <${Async} of=${loaded}>${() => html`
        <table class="list">
          <thead><tr><th>Version</th><th>What changed</th><th>Made</th><th><span class="unseen">Actions</span></th></tr></thead>
          <tbody>${loaded.data?.versions.map(row)}</tbody>
        </table>
        <${Pager} total=${latest} />`}
      <//>
    <//>`;
}
