import { html } from '../html.js';
import { counted } from '../words.js';

/** @param {string} agent */
const ofBenchmark = (agent) => `The questions and their ground truth are those of the benchmark of ${agent} as it is now, ` +
  'whichever stage answers.';

/** @param {Run} run */
function ofRun({ agent, kept_in = {} }) {
  if (agent) return `${ofBenchmark(agent)} A question that came from a file stays as the file had it, until you update it.`;
  const keepers = Object.values(kept_in).map((place) => place.agent);
  if (!keepers.length) return 'The ground truth is that of the file. Where you update it from a result, the update counts.';
  return `For the ${counted(keepers.length, 'question')} that you updated, the ground truth is that of the benchmark of ` +
    `${[...new Set(keepers)].join(' and ')} as it is now. The rest stay as the file had them.`;
}

/**
 * Says which ground truth a new run uses: one of an agent, or one that is made from a run.
 * @param {{agent?: string, run?: Run}} props
 */
export const TruthRule = ({ agent = '', run }) => html`<p class="notice info">${run ? ofRun(run) : ofBenchmark(agent)}</p>`;
