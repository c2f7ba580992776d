import { path } from '../address.js';
import { getAll, post, Refusal } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { FormDialog } from '../ui/FormDialog.js';
import { tell } from '../ui/Toasts.js';
import { AgentPage } from './AgentPage.js';
import { Differences } from './Differences.js';
import { drafts } from './drafts.js';
import { useCheckup, Warnings } from './Warnings.js';

/** @param {Route} route */
export function Changes({ params: { agent } }) {
  const session = useSession();
  /** @type {Loaded<Agent>} */
  const loaded = useLoad(agent, async () => (await getAll('/agents', 'agents')).find(({ name }) => name === agent));
  const { sandbox, production } = loaded.data ?? {};
  const checkup = useCheckup(agent, sandbox);
  const warnings = html`<${Warnings} version=${sandbox} warnings=${checkup.data?.warnings} />`;
  // Both versions are named, so that only the changes that were shown are published.
  async function publish() {
    try {
      await post(path`/agents/${agent}/publish?version=${sandbox ?? 0}&replacing=${production ?? 0}`);
      tell(`Version ${sandbox} is in production.`);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'conflict')) throw error;
      tell(error.message, 'bad');
    }
    loaded.reload();
    session.reload();
  }
  const manages = session.can(agent, 'manage');
  const actions = manages && sandbox !== production && (checkup.data || checkup.error) && html`
    <${FormDialog} class="primary" label="Publish" title="Publish version ${sandbox}?" onSubmit=${publish}
      submit=${checkup.data?.warnings.length ? 'Publish anyway' : 'Publish'}>
      <p>Everyone who asks ${agent} gets this version from now on.</p>
      ${warnings}
    <//>`;
  const about = production
    ? `From production, version ${production}, to the sandbox, version ${sandbox}.`
    : 'This agent has never been published.';
  return html`
    <${AgentPage} agent=${agent} actions=${actions}>
      ${drafts.has(agent) && html`
        <p class="notice needs_review">Your edits of the sandbox are not saved, so they are not among these.</p>`}
      ${warnings}
      <${Async} of=${loaded}>${() => html`
        ${sandbox !== production && html`<p class="muted">${about}${!manages && ' A manager can publish it.'}</p>`}
        <${Differences} agent=${agent} from=${production} to=${sandbox}>
          ${Boolean(production) && html`
            <${Empty} title="Nothing differs">Production, at version ${production}, is the same as the sandbox.<//>`}
        <//>`}
      <//>
    <//>`;
}
