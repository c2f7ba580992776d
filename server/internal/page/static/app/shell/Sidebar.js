import { useEffect } from 'preact/hooks';
import { go, path } from '../address.js';
import { remove } from '../api.js';
import { useEvent, useGet } from '../hooks.js';
import { html } from '../html.js';
import { firstAgent, useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { Field } from '../ui/Field.js';
import { ThemeChoice } from './ThemeChoice.js';

/** @type {[view: string, label: string, right: Level][]} */
const agentViews = [['chat', 'Chat', 'view'], ['benchmark', 'Benchmark', 'edit'], ['monitor', 'Monitor', 'manage'], ['assistant', 'Assistant', 'edit'], ['context', 'Context', 'edit']];

/** @param {{base: string, agent?: string}} props */
export function Sidebar({ base, agent: inAddress }) {
  const session = useSession();
  const { me, agents, can } = session;
  const lastAgent = `${me.id}:agent`;
  useEffect(() => void (inAddress && localStorage.setItem(lastAgent, inAddress)), [inAddress]);
  const agent = inAddress ?? (agents.find(({ name }) => name === localStorage.getItem(lastAgent)) ?? firstAgent(session))?.name;
  /** @type {Loaded<{messages: Entry[]}>} */
  const reviews = useGet('/reviews', () => 15_000);
  useEvent('seen', reviews.reload);
  const unread = reviews.data?.messages.filter((message) => message.unread).length;

  /** @param {string} address @param {Children} label @param {boolean} [current] */
  const link = (address, label, current = `${base}/`.startsWith(`${address}/`)) => html`<li><a href=${address} aria-current=${current ? 'page' : undefined}>${label}</a></li>`;
  /** @param {string} name */
  function choose(name) {
    const kept = agentViews.find(([view, , right]) => view === base.split('/')[3] && can(name, right));
    go(path`#/agents/${name}/${kept?.[0] ?? 'chat'}`);
  }
  const replies = me.replies?.[agent ?? ''];
  /** @param {string} view */
  const news = (view) => view === 'monitor' && replies && html`<span class="badge info">${replies} new</span>`;
  const own = path`#/users/${me.name}`;

  return html`
    <nav class="sidebar stack" aria-label="Main">
      <a class="brand row" href="#/"><img src="static/icon.svg" alt="" width="22" height="22" /> assay</a>
      <ul class="menu">
        ${link('#/runs', 'Runs')} ${link('#/audit', 'Audit a log')} ${link('#/draft', 'Draft questions')}
        ${link('#/data', 'Data')} ${link('#/sql', 'SQL')} ${link('#/agents', 'Agents', base === '#/agents')}
        ${link('#/reviews', html`My reviews ${unread ? html`<span class="badge info">${unread} new</span>` : null}`)}
        ${me.admin && link('#/users', 'Users', base.startsWith('#/users') && base !== own)}
      </ul>
      ${agent && html`
        <div class="stack tight ruled">
          <${Field} label="Agent" value=${agent} onValue=${choose} choices=${agents.map(({ name }) => name)} />
          <ul class="menu">
            ${agentViews.map(([view, label, right]) =>
              can(agent, right) && link(path`#/agents/${agent}/${view}`, [label, news(view)]))}
          </ul>
        </div>`}
      <div class="stack tight">
        <${ThemeChoice} />
        ${me.log_in && html`
          <ul class="menu">${link(own, html`<span class="clamp">${me.name}</span>`)}</ul>
          <${Action} work=${() => remove('/session').then(() => location.replace('./'))}>Log out<//>`}
      </div>
    </nav>`;
}
