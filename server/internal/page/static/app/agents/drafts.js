import { path } from '../address.js';
import { post, put, Refusal } from '../api.js';
import { recall, remember } from '../remembered.js';
import { fromForm, inForm, parts, same } from './parts.js';

/**
 * The edited parts, as they were and as they are.
 * @typedef {{before: Definition, after: Definition, conflicts: Conflict[]}} Draft
 */

/** Edits that are not saved yet, by agent. They outlast a visit to another view. @type {Map<string, Draft>} */
export const drafts = new Map();

addEventListener('beforeunload', (event) => drafts.size && event.preventDefault());

/** Keeps a user's edits for her while another has the tab. @param {Me} me */
export function setDraftsAside(me) {
  if (drafts.size) remember(me, 'context', [...drafts]);
  drafts.clear();
}

/** @param {Me} me */
export function takeDraftsBack(me) {
  for (const [agent, draft] of recall(me, 'context') ?? []) drafts.set(agent, draft);
  remember(me, 'context', null);
}

/** @type {Draft} */
const noEdits = { before: {}, after: {}, conflicts: [] };

/** @param {string} agent */
export const draftOf = (agent) => drafts.get(agent) ?? noEdits;

/** With no draft, the edits are discarded. @param {string} agent @param {Draft} [draft] */
export function setDraft(agent, draft) {
  if (draft) drafts.set(agent, draft);
  else drafts.delete(agent);
  dispatchEvent(new Event('draft'));
}

/** @param {string} agent @param {string} part @param {unknown} stored What the part is in the sandbox. @param {unknown} value */
export function edit(agent, part, stored, value) {
  const { before, after, conflicts } = draftOf(agent);
  setDraft(agent, { before: { [part]: stored, ...before }, after: { ...after, [part]: value }, conflicts });
}

/**
 * The draft has my side of a conflict, so only theirs takes an edit.
 * @param {string} agent
 * @param {Conflict} conflict
 * @param {'mine' | 'theirs'} side
 */
export function settle(agent, conflict, side) {
  const { before, after, conflicts } = draftOf(agent);
  const { part } = conflict;
  const value = side === 'mine' ? after[part] : withTheirs(after[part], conflict);
  setDraft(agent, { before, after: { ...after, [part]: value }, conflicts: conflicts.filter((other) => other !== conflict) });
}

/** @param {unknown} value @param {Conflict} conflict */
function withTheirs(value, { part, id, mine, theirs }) {
  const list = parts.find(({ name }) => name === part);
  if (!list) return theirs;
  const items = /** @type {any[]} */ (value ?? []);
  const instead = theirs === undefined ? [] : [list.hasIds ? { id, text: theirs } : theirs];
  const place = items.findIndex((item) => (id ? item.id === id : same(item, mine)));
  return place < 0 ? [...items, ...instead] : items.toSpliced(place, 1, ...instead);
}

/**
 * Merges the draft with what others have saved, and stores the result. If the two collide, it stores nothing
 * and leaves the merged parts and the conflicts in the draft.
 * @param {string} agent
 * @param {(sandbox: Version) => void} show Is given the sandbox as the draft changes, so that the form never shows a mix.
 * @returns {Promise<(Version & Checkup) | undefined>} The version that was stored.
 */
export async function saveDraft(agent, show) {
  const address = path`/agents/${agent}`;
  const sent = draftOf(agent);
  const { latest, definition, conflicts } = await post(`${address}/merge`, { before: fromForm(sent.before), after: fromForm(sent.after) });
  if (conflicts.length) {
    if (draftOf(agent) !== sent) return saveDraft(agent, show); // she has typed on, which the merged parts lack
    /** @param {Definition} whole */
    const editedParts = (whole) => Object.fromEntries(Object.keys(sent.after).map((part) => [part, inForm(whole)[part]]));
    show(latest);
    setDraft(agent, { before: editedParts(latest.definition), after: editedParts(definition), conflicts });
    return undefined;
  }
  let saved;
  try {
    saved = await put(`${address}?base=${latest.version}`, definition);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'conflict') return saveDraft(agent, show); // someone saved in between
    throw error;
  }
  show(saved);
  // What was typed during the save stays, as an edit of what was sent.
  const now = draftOf(agent);
  const typedOn = now !== sent && now !== noEdits;
  setDraft(agent, typedOn ? { before: { ...now.before, ...sent.after }, after: now.after, conflicts: [] } : undefined);
  return saved;
}
