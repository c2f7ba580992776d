import { html } from '../html.js';
import { Problem } from '../ui/Problem.js';
import { counted, dotted, when } from '../words.js';
import { AnswerActions } from './AnswerActions.js';
import { CheckedText } from './CheckedText.js';
import { Correction } from './Correction.js';
import { Discussion } from './Discussion.js';
import { Feedback } from './Feedback.js';
import { Findings } from './Findings.js';
import { Progress } from './Progress.js';
import { Reception } from './Reception.js';
import { Steps } from './Steps.js';

/** @param {{message: Message, replaced: boolean, onChange: () => void}} props */
export function Answer({ message, replaced, onChange }) {
  const { status, steps, refreshed_at } = message;
  if (message.private) {
    return html`
      <div class="card stack tight">
        <p class="muted">${message.outdated
          ? 'This answer is withheld, as it may show a table or column that the agent no longer has. Ask the question again.'
          : 'This answer is private. Its asker can show it to you by requesting a review.'}</p>
        <${Reception} message=${message} detailed />
      </div>`;
  }
  if (status === 'asking') return html`<${Progress} message=${message} onEnd=${onChange} />`;
  return html`
    <div class="card stack">
      <${Correction} message=${message} />
      ${message.text && html`<div class="lead"><${CheckedText} text=${message.text} claims=${message.claims} /></div>`}
      ${status === 'cancelled' ? html`<p class="muted">This question was cancelled.</p>` : html`<${Problem} error=${message.error} />`}
      <${Findings} message=${message} downloads />
      ${steps.length > 0 && html`<details><summary>${counted(steps.length, 'step')}</summary><${Steps} steps=${steps} /></details>`}
      <${AnswerActions} message=${message} onChange=${onChange} />
      <${Feedback} message=${message} onChange=${onChange} />
      <${Discussion} message=${message} onChange=${onChange} />
      <p class="small muted">${dotted(
        replaced && 'Answered again below', when(message.created_at), `${message.stage} v${message.version}`, `${message.seconds.toFixed(1)} s`,
        message.tokens && `${message.tokens.input} tokens in, ${message.tokens.output} out`,
        refreshed_at && `rows read again ${when(refreshed_at)}; the words may be older`,
      )}</p>
    </div>`;
}
