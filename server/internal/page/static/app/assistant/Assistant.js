import { paging, path, withQuery } from '../address.js';
import { get } from '../api.js';
import { useGet, useLoad } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { Field } from '../ui/Field.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { Sql } from '../ui/Sql.js';
import { Adviser } from './Adviser.js';
import { ProposalCard } from './ProposalCard.js';

/** It works on the answer or conversation in the address, or else on the week. @param {Route} route */
export function Assistant({ params: { agent }, query }) {
  const { message, conversation, status } = query;
  const manages = useSession().can(agent, 'manage');
  const list = useGet(withQuery(path`/agents/${agent}/proposals`, { status, ...paging(query) }));
  const answer = useLoad(message ?? '', async () => (message ? get(path`/messages/${message}`) : null));
  const common = { key: message ?? conversation, onDone: list.reload };
  const task = message ? html`
    <${Async} of=${answer}>${(/** @type {Message} */ { question, sql, remark }) => html`
      <${Adviser} ...${common} title="Diagnose an answer" submit="Diagnose" address=${path`/messages/${message}/advice`}>
        <p class="words">${question}</p>
        ${sql && html`<${Sql} sql=${sql} />`}
        <${Field} name="remark" label="What is wrong, and what would be right?" value=${remark} long hint="If this is empty, the answer’s feedback and comments are used." />
      <//>`}
    <//>`
    : conversation ? html`
      <${Adviser} ...${common} title="Capture from conversation ${conversation}" submit="Capture" address=${path`/conversations/${conversation}/advice`}>
        <p class="muted">Proposes the definitions that people gave in it, and the queries that nobody objected to.</p>
      <//>`
    : manages && html`
      <${Adviser} ...${common} title="The last 7 days" submit="Analyse" address=${path`/agents/${agent}/advice`}>
        <p class="muted">Reports topics, recurring problems and gaps from people’s questions and feedback. It reads no answer, so private ones stay private.</p>
      <//>`;
  return html`
    <${Page} title="Assistant" about="It proposes what to teach ${agent}. Nothing changes until you accept a proposal.">
      ${task}
      <div class="row spread bottom">
        <h2>Your proposals</h2>
        <${Filter} name="status" label="Status" choices=${[['open', 'Open'], ['accepted', 'Accepted'], ['dismissed', 'Dismissed']]} />
      </div>
      <${Async} of=${list}>${(/** @type {{proposals: Proposal[], total: number}} */ { proposals, total }) => !total
        ? html`<${Empty} title="No proposals">Choose Diagnose under a wrong answer, Capture in a conversation, or Propose on a run.<//>`
        : html`${proposals.map((proposal) => html`<${ProposalCard} key=${proposal.id} proposal=${proposal} />`)}<${Pager} total=${total} />`}
      <//>
    <//>`;
}
