import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { ChangeList, spell } from '../agents/Differences.js';
import { TeachDialog } from '../agents/TeachDialog.js';
import { post, put } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Sql } from '../ui/Sql.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { named } from '../words.js';
import { Citations } from './Citations.js';
import { TrialOutcome } from './TrialOutcome.js';

/** @param {{proposal: Proposal}} props */
export function ProposalCard({ proposal: first }) {
  const session = useSession();
  const [{ id, agent, instruction, example, status, reason, citations, trial, version }, setProposal] = useState(first);
  const address = path`/agents/${agent}/proposals/${id}`;
  /** @param {Fields} values */
  const edit = (values) => put(address, example ? { example: { ...example, ...values } } : values).then(setProposal);
  /** @param {Fields} _ @param {number} base */
  const accept = (_, base) => post(`${address}/accept?base=${base}`).then(setProposal).then(session.reload);
  return html`
    <article class="card stack">
      <div class="row spread">
        <h2>Proposal ${id}: ${example ? 'an example query' : 'an instruction'}</h2>
        <span class="badge ${status === 'accepted' ? 'good' : status === 'open' ? 'info' : 'plain'}">${named(status)}</span>
      </div>
      <p class="notice plain words">${example?.question ?? instruction}</p>
      ${example && html`<${Sql} sql=${example.sql} />`}
      <div><p class="small muted words">${reason}</p><${Citations} agent=${agent} citations=${citations} /></div>
      ${trial && html`<${TrialOutcome} ...${trial} />`}
      ${status === 'accepted'
        ? html`<p role="status">It is in version ${version} of the sandbox. <a href=${path`#/agents/${agent}/context/changes`}>See what there is to publish</a></p>`
        : html`
          <div class="row end">
            ${status === 'open' && html`<${Action} work=${() => post(`${address}/dismiss`).then(setProposal)}>Dismiss<//>`}
            <${FormDialog} label="Edit" title="Edit the proposal" submit="Save" onSubmit=${edit}>
              ${example
                ? html`<${Field} name="question" label="Question" value=${example.question} long required /><${SqlEditor} name="sql" label="Query" value=${example.sql} required />`
                : html`<${Field} name="instruction" label="Instruction" value=${instruction} long required />`}
            <//>
            <${Action} work=${() => post(`${address}/try`, {}).then(setProposal)}>Try it<//>
            <${TeachDialog} class="primary" label="Accept" title="Accept proposal ${id}?" agent=${agent} onTeach=${accept}
              lessonOf=${() => (example ? { examples: [example] } : { instructions: [instruction] })}>
              <${ChangeList} added=${[spell(example ?? instruction)]} />
            <//>
          </div>`}
    </article>`;
}
