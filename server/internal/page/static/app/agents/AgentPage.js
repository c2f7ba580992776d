import { go, here, path } from '../address.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { DeleteDialog } from '../ui/DeleteDialog.js';
import { Page } from '../ui/Page.js';
import { drafts } from './drafts.js';

/** The frame of the views of an agent's context. @param {{agent: string, actions?: Children, children: Children}} props */
export function AgentPage({ agent, actions, children }) {
  const { can, reload } = useSession();
  async function leave() {
    drafts.delete(agent);
    go('#/agents');
    await reload();
  }
  const erase = can(agent, 'manage') && html`<${DeleteDialog} kind="agent" address=${path`/agents/${agent}`} onDeleted=${leave} />`;
  const open = here().base.split('/')[4] ?? '';
  const tabs = [['', 'Sandbox'], ['changes', 'Changes to publish'], ['history', 'History']];
  if (can(agent, 'manage')) tabs.push(['rights', 'Rights']);
  return html`
    <${Page} title=${agent} about="What the agent is told, and who may use it." actions=${html`${erase}${actions}`}>
      <nav class="tabs" aria-label="Context">
        ${tabs.map(([tab, label]) => html`<a href="${path`#/agents/${agent}/context`}${tab && `/${tab}`}" aria-current=${tab === open ? 'page' : undefined}>${label}</a>`)}
      </nav>
      ${children}
    <//>`;
}
