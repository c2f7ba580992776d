import { useEffect, useRef, useState } from 'preact/hooks';
import { vary } from '../address.js';
import { post } from '../api.js';

/** @typedef {{run: Run, numbers: number[], at: number, marks: Mark[], onMarks: (marks: Mark[]) => void}} ReviewQueue */

/**
 * The place in a review queue, and the moves from it. A move that is made while a mark is being saved waits its turn.
 * @param {ReviewQueue} queue
 */
export function useReview({ run, numbers, at, marks, onMarks }) {
  const state = useRef({
    place: Math.max(0, numbers.indexOf(at)),
    marks,
    saves: 0, // so that a result which stays on the screen is read again
    error: /** @type {Error | undefined} */ (undefined),
    moves: /** @type {(() => unknown)[]} */ ([]),
    isOpen: true,
  }).current;
  const [, redraw] = useState({});
  useEffect(() => () => void (state.isOpen = false), []);

  /** @param {() => unknown} move */
  async function inTurn(move) {
    if (state.moves.push(move) > 1) return;
    state.error = undefined;
    try {
      for (; state.moves.length; state.moves.shift()) {
        await state.moves[0]();
        redraw({});
      }
    } catch (error) {
      state.moves = []; // they were meant for the results after this one
      state.error = /** @type {Error} */ (error);
      redraw({});
    }
  }
  /** @param {number} place */
  function goTo(place) {
    state.place = Math.min(Math.max(place, 0), numbers.length - 1);
    if (!state.isOpen) return;
    vary({ at: numbers[state.place] });
    scrollTo(0, 0);
  }
  /** @param {number} number @param {string} verdict @returns {Promise<Result>} */
  const review = (number, verdict) => post(`/runs/${run.id}/results/${number}/reviews`, { verdict });
  /** @param {Mark[]} marks */
  function keep(marks) {
    state.marks = marks;
    state.saves++;
    onMarks(marks);
  }
  /** @param {string} verdict */
  async function mark(verdict) {
    const number = numbers[state.place];
    const { reviews } = await review(number, verdict);
    keep([...state.marks, { number, verdict, before: reviews?.at(-2)?.verdict ?? 'as_graded' }]);
    goTo(state.place + 1);
  }
  async function undo() {
    const last = state.marks.at(-1);
    if (!last) return;
    await review(last.number, last.before);
    keep(state.marks.slice(0, -1));
    goTo(numbers.indexOf(last.number));
  }
  return {
    ...state,
    inTurn,
    step: (/** @type {number} */ by) => inTurn(() => goTo(state.place + by)),
    mark: (/** @type {string} */ verdict) => inTurn(() => mark(verdict)),
    undo: () => inTurn(undo),
  };
}
