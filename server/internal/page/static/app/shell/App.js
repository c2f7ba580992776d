import { get, getAll, Refusal } from '../api.js';
import { useEvent, useLoad } from '../hooks.js';
import { html } from '../html.js';
import { can, SessionContext } from '../session.js';
import { Async } from '../ui/Async.js';
import { Toasts } from '../ui/Toasts.js';
import { LogIn } from '../users/LogIn.js';
import { handTo } from './handOver.js';
import { Shell } from './Shell.js';

/** @returns {Promise<{me: Me, agents: Agent[], reviewable: boolean} | null>} null until the user logs in. */
async function identify() {
  try {
    const me = await get('/me');
    await handTo(me);
    const [agents, { reviewable }] = await Promise.all([getAll('/agents', 'agents'), get('/settings')]);
    return { me, agents, reviewable };
  } catch (error) {
    if (error instanceof Refusal && error.code === 'unauthorized') return null;
    throw error;
  }
}

export function App() {
  // Rights, agents, replies and privacy change while a tab is open.
  const loaded = useLoad('session', identify, (known) => (known ? 10_000 : 0));
  const { data, reload } = loaded;
  const follow = () => data && reload();
  useEvent('logged-out', reload);
  useEvent('refused', follow);
  useEvent('seen', follow);
  useEvent('hashchange', follow);
  useEvent('focus', follow);
  if (data === undefined) return html`<main><${Async} of=${loaded} /></main>`;
  if (data === null) return html`<${LogIn} onDone=${reload} />`;
  /** @type {Session} */
  const session = { ...data, reload, can: (agent, level) => can(data.me, agent, level) };
  return html`<${SessionContext.Provider} value=${session}><${Shell} /><${Toasts} /><//>`;
}
