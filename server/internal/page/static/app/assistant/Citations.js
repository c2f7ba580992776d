import { path } from '../address.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { figure } from '../words.js';

const most = 5;

/** @param {{agent?: string, citations: Citation[]}} props */
export function Citations({ agent = '', citations }) {
  const view = useSession().can(agent, 'manage') ? 'monitor' : 'chat';
  /** @param {Citation} citation */
  const link = ({ conversation_id = 0, message_id = 0, run_id, number }) => (run_id
    ? html`<a href="#/runs/${run_id}/results/${number}">Result ${number}</a>`
    : html`<a href=${path`#/agents/${agent}/${view}/${conversation_id}?message=${message_id}`}>Conversation ${conversation_id}</a>`);
  return html`
    <ul class="small muted">
      ${citations.slice(0, most).map((citation) => html`<li class="phrasing words">${link(citation)}: ${citation.question}</li>`)}
      ${citations.length > most && html`<li class="phrasing">And ${figure(citations.length - most)} more</li>`}
    </ul>`;
}
