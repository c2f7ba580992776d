import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { html } from '../html.js';
import { Page } from '../ui/Page.js';
import { Adviser } from './Adviser.js';
import { ProposalCard } from './ProposalCard.js';

/** @param {Route} route */
export function Causes({ params: { run } }) {
  const [proposals, setProposals] = useState(/** @type {Proposal[]} */ ([]));
  return html`
    <${Page} title="Proposals" back=${[path`#/runs/${run}`, `Run ${run}`]}>
      <${Adviser} title="What to teach the agent" submit="Propose" modelless address=${path`/runs/${run}/advice`} onDone=${(/** @type {Advice} */ advice) => setProposals(advice.proposals)}>
        <p class="muted">Makes an instruction, a term, a join or an example from each of the largest causes. Only answers in words need a model.</p>
      <//>
      ${proposals.map((proposal) => html`<${ProposalCard} key=${proposal.id} proposal=${proposal} />`)}
    <//>`;
}
