import { path } from '../address.js';
import { getAll, put } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { AgentPage } from './AgentPage.js';

const levels = {
  view: 'View: ask it, and query its tables',
  edit: 'Edit: also its context, benchmark and runs',
  manage: 'Manage: also publish, monitor and give rights',
};

/** @param {Route} route */
export function Rights({ params: { agent } }) {
  const session = useSession();
  const loaded = useLoad(agent, () => getAll(path`/agents/${agent}/rights`, 'rights'));
  /** @param {string} user @param {string} level */
  async function grant(user, level) {
    if (!user) throw new Error('Type the name of a user under User.');
    await put(path`/agents/${agent}/rights/${user.trim()}`, { level });
    await session.reload(); // it may have been her own
    loaded.reload();
  }
  /** @param {string} label @param {Partial<Grant>} given */
  const form = (label, { user, level }) => html`
    <${FormDialog} class=${user ? 'quiet' : 'primary'} label=${label} title="A right on ${agent}" submit="Save" onSubmit=${(/** @type {Fields} */ values) => grant(values.user, values.level)}>
      <${Field} name="user" label="User" value=${user} required readonly=${Boolean(user)} />
      <${Field} name="level" label="Right" value=${level} choices=${Object.entries(levels)} />
    <//>`;
  /** @param {Grant} given */
  const row = (given) => html`
    <tr key=${given.user}>
      <td class="words">${given.user}</td>
      <td>${levels[given.level]}</td>
      <td class="fit">${form('Change', given)}<${Action} class="quiet" aria-label="Take away the right of ${given.user}" work=${() => grant(given.user, 'none')}>Take away<//></td>
    </tr>`;
  return html`
    <${AgentPage} agent=${agent} actions=${session.me.log_in && form('Give a right', {})}>
      <${Async} of=${loaded}>${(/** @type {Grant[]} */ grants) => !grants.length
        ? html`<${Empty} title="Nobody has a right yet">Admins manage every agent.${session.me.admin && html` <a href="#/users">Add users</a> to share this one.`}<//>`
        : html`
          <table class="list middle">
            <thead><tr><th>User</th><th>Right</th><th><span class="unseen">Actions</span></th></tr></thead>
            <tbody>${grants.map(row)}</tbody>
          </table>`}
      <//>
    <//>`;
}
