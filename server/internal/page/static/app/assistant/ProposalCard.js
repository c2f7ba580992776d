import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { ChangeList, spell } from '../agents/Differences.js';
import { TeachDialog } from '../agents/TeachDialog.js';
import { post, put } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { FormDialog } from '../ui/FormDialog.js';
import { named } from '../words.js';
import { Citations } from './Citations.js';
import { lessonOf } from './lessons.js';
import { TrialOutcome } from './TrialOutcome.js';

/** @param {{proposal: Proposal}} props */
export function ProposalCard({ proposal: first }) {
  const session = useSession();
  const [proposal, setProposal] = useState(first);
  const { id, agent, status, reason, citations, trial, version } = proposal;
  const lesson = lessonOf(proposal);
  const address = path`/agents/${agent}/proposals/${id}`;
  /** @param {Fields} values */
  const edit = (values) => put(address, lesson.edited(values)).then(setProposal);
  /** @param {Fields} _ @param {number} base */
  const accept = (_, base) => post(`${address}/accept?base=${base}`).then(setProposal).then(session.reload);
  return html`
    <article class="card stack">
      <div class="row spread">
        <h2>Proposal ${id}: ${lesson.noun}</h2>
        <span class="badge ${status === 'accepted' ? 'good' : status === 'open' ? 'info' : 'plain'}">${named(status)}</span>
      </div>
      ${lesson.shown}
      <div><p class="small muted words">${reason}</p><${Citations} agent=${agent} citations=${citations} /></div>
      ${trial && html`<${TrialOutcome} key=${trial.after} address=${address} ...${trial} />`}
      ${status === 'accepted'
        ? html`<p role="status">It is in version ${version} of the sandbox. <a href=${path`#/agents/${agent}/context/changes`}>See what there is to publish</a></p>`
        : html`
          <div class="row end">
            ${status === 'open' && html`<${Action} work=${() => post(`${address}/dismiss`).then(setProposal)}>Dismiss<//>`}
            <${FormDialog} label="Edit" title="Edit the proposal" submit="Save" onSubmit=${edit}>
              ${lesson.fields}
            <//>
            <${Action} work=${() => post(`${address}/try`, {}).then(setProposal)}>Try it<//>
            <${TeachDialog} class="primary" label="Accept" title="Accept proposal ${id}?" agent=${agent} onTeach=${accept}
              lessonOf=${() => ({ [lesson.part]: [lesson.item] })}>
              <${ChangeList} added=${[spell(lesson.item)]} />
            <//>
          </div>`}
    </article>`;
}
