import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export const SessionContext = createContext(/** @type {Session | undefined} */ (undefined));

export const useSession = () => /** @type {Session} */ (useContext(SessionContext));

/** Only decides what the page offers: the server checks every request. @param {Me} me @param {string} agent @param {Level} level */
export function can(me, agent, level) {
  const levels = ['view', 'edit', 'manage'];
  const held = me.rights?.find((grant) => grant.agent.toLowerCase() === agent.toLowerCase())?.level ?? '';
  return me.admin || levels.indexOf(held) >= levels.indexOf(level);
}

/** The agent to offer first: one that the user can ask, if there is any. @param {Session} session @returns {Agent | undefined} */
export const firstAgent = ({ agents, can }) =>
  agents.find(({ name, production }) => production || can(name, 'edit')) ?? agents[0];
