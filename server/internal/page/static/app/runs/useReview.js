import { useEffect, useRef, useState } from 'preact/hooks';
import { vary } from '../address.js';
import { post, Refusal } from '../api.js';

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
  /** @param {number} number @param {{verdict: string, seen?: number}} body @returns {Promise<Required<Result>>} */
  const review = (number, body) => post(`/runs/${run.id}/results/${number}/reviews`, body);
  /** @param {Mark[]} marks */
  function keep(marks) {
    state.marks = marks;
    state.saves++;
    onMarks(marks);
  }
  /** @param {string} verdict */
  async function mark(verdict) {
    const number = numbers[state.place];
    const { reviews } = await review(number, { verdict });
    const before = reviews.at(-2)?.verdict ?? 'as_graded';
    keep([...state.marks, { number, verdict, before, follows: reviews.length - 1, seen: reviews.length }]);
    goTo(state.place + 1);
  }
  async function undo() {
    const last = state.marks.at(-1);
    if (!last) return;
    const earlier = state.marks.slice(0, -1);
    const { number, before, seen } = last;
    try {
      const { reviews } = await review(number, { verdict: before, seen });
      // Her mark before this one is the last again, unless someone else's came in between.
      keep(earlier.map((mark) => (mark.number === number && mark.seen === last.follows ? { ...mark, seen: reviews.length } : mark)));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'conflict')) throw error;
      keep(earlier); // a colleague's later mark stands, so there is nothing left of this one to undo
      throw error;
    } finally {
      goTo(numbers.indexOf(number));
    }
  }
  return {
    ...state,
    inTurn,
    step: (/** @type {number} */ by) => inTurn(() => goTo(state.place + by)),
    mark: (/** @type {string} */ verdict) => inTurn(() => mark(verdict)),
    undo: () => inTurn(undo),
  };
}
