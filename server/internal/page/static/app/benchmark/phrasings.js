import { path } from '../address.js';
import { get } from '../api.js';

/** Puts the phrasings of a question together, where the first of them stands. @param {Question[]} questions */
export function groupsOf(questions) {
  /** @type {Map<string | Question, Question[]>} */
  const groups = new Map();
  for (const question of questions) {
    const key = question.group ?? question;
    if (!groups.get(key)?.push(question)) groups.set(key, [question]);
  }
  return [...groups.values()];
}

/** @param {string} agent @param {string} id @returns {Promise<StoredQuestion>} */
export async function readQuestion(agent, id) {
  /** @type {{version: number, questions: Question[]}} */
  const { version, questions } = await get(path`/agents/${agent}/questions/${id}`);
  const question = questions.find((other) => other.id === id);
  return { version, question, phrasings: questions.filter((other) => other !== question) };
}
