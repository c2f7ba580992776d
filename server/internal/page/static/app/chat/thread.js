import { path } from '../address.js';
import { get } from '../api.js';

/** Returns a conversation with its last thousand messages. @param {string} agent @param {string} id @returns {Promise<Thread>} */
export async function getThread(agent, id) {
  const limit = 1000;
  const thread = await get(path`/conversations/${id}?limit=${limit}`);
  if (thread.agent !== agent) throw new Error(`Conversation ${id} is not with ${agent}.`);
  return thread.total > limit ? get(path`/conversations/${id}?limit=${limit}&offset=${thread.total - limit}`) : thread;
}

/** A thread with a review is read again, as either side may reply. @param {Thread | null} thread */
export const pauseOf = (thread) => (thread?.messages.some(({ review }) => review) ? 5000 : 0);

/** @param {Entry} message @param {Me} me */
export const isOwn = (message, me) => (message.user_id ?? 0) === me.id;
