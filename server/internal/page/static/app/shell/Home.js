import { useEffect } from 'preact/hooks';
import { path } from '../address.js';
import { firstAgent, useSession } from '../session.js';

/** Leads those who can only ask to the chat, and the others to the runs. */
export function Home() {
  const session = useSession();
  const first = firstAgent(session);
  const asksOnly = first && !session.agents.some(({ name }) => session.can(name, 'edit'));
  useEffect(() => location.replace(asksOnly ? path`#/agents/${first.name}/chat` : '#/runs'), []);
  return null;
}
