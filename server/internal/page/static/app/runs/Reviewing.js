import { useEffect, useRef, useState } from 'preact/hooks';
import { get } from '../api.js';
import { useEvent, useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { Problem } from '../ui/Problem.js';
import { figure } from '../words.js';
import { GroundTruth } from './GroundTruth.js';
import { ResultDetail } from './ResultDetail.js';
import { useReview } from './useReview.js';

/** @type {Fields} */
const sameKeys = { arrowright: 'j', arrowleft: 'k', n: 'j', p: 'k' };

/** @param {import('./useReview.js').ReviewQueue} queue */
export function Reviewing(queue) {
  const { run, numbers } = queue;
  const { place, marks, saves, error, inTurn, step, mark, undo } = useReview(queue);
  const address = `/runs/${run.id}/results/${numbers[place]}`;
  /** @type {Loaded<Result>} */
  const loaded = useLoad(`${address} ${saves}`, () => get(address));
  const result = loaded.data;
  const toolbar = useRef(/** @type {HTMLElement | null} */ (null));

  // The form for the ground truth opens once the keys before it have led to its result.
  const [truthIsDue, setTruthIsDue] = useState(false);
  const awaitsTruth = useRef(false);
  function openTruth() {
    awaitsTruth.current = true;
    inTurn(() => setTruthIsDue(true));
  }
  useEffect(() => {
    if (error || loaded.error) awaitsTruth.current = false;
  }, [error, loaded.error]);
  useEffect(() => {
    if (!truthIsDue || !result) return;
    const opener = toolbar.current?.querySelector('[aria-keyshortcuts="t"]');
    if (opener instanceof HTMLElement) opener.click();
    awaitsTruth.current = false;
    setTruthIsDue(false);
  }, [truthIsDue, result]);

  /** @type {Record<string, () => unknown>} */
  const keys = { k: () => step(-1), j: () => step(1), g: () => mark('good'), b: () => mark('bad'), u: undo, t: openTruth };
  useEvent('keydown', (/** @type {KeyboardEvent & {target: Element}} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || awaitsTruth.current) return;
    const key = event.key.toLowerCase();
    const act = keys[sameKeys[key] ?? key];
    if (!act || event.target.closest('input, textarea, select, dialog')) return;
    if (key.startsWith('arrow') && event.target.closest('.grid')) return;
    event.preventDefault();
    act();
  });
  /** @param {string} label @param {string} key @param {unknown} possible */
  const button = (label, key, possible) => html`
    <button aria-keyshortcuts=${key} aria-disabled=${!possible} onClick=${keys[key]}>
      ${label} <kbd aria-hidden="true">${key}</kbd>
    </button>`;
  const last = marks.at(-1);
  const marked = new Set(marks.map(({ number }) => number)).size;

  return html`
    <div class="toolbar card stack tight" ref=${toolbar}>
      <div class="row spread">
        <div class="row">${button('Previous', 'k', place > 0)}${button('Next', 'j', place < numbers.length - 1)}</div>
        <div class="row">
          ${button('✓ Good', 'g', true)}${button('✗ Bad', 'b', true)}${button('Undo', 'u', last)}
          ${result && html`
            <${GroundTruth} run=${run} result=${result} aria-keyshortcuts="t"><kbd aria-hidden="true">t</kbd><//>`}
        </div>
      </div>
      <p class="small muted" role="status">
        ${figure(place + 1)} of ${figure(numbers.length)}.${last && ` Result ${last.number} is marked ${last.verdict}.`}
        ${marked === numbers.length && html` <strong>All are reviewed.</strong> <a href="#/runs/${run.id}">See the score</a>`}
      </p>
    </div>
    <${Problem} error=${error && `Your last key and any after it did nothing: ${error.message}`} />
    <${Async} of=${loaded}>${() => html`<${ResultDetail} key=${result?.number} run=${run} result=${result} />`}<//>`;
}
