import { useState } from 'preact/hooks';
import { useWork } from '../hooks.js';
import { html } from '../html.js';
import { recall, remember } from '../remembered.js';
import { useSession } from '../session.js';
import { Field } from '../ui/Field.js';
import { Problem } from '../ui/Problem.js';

/**
 * Its children offer questions, which are asked in the mode and stage that are chosen here.
 * @param {{agent: Agent, last?: Message, onAsk: (prompt: Fields) => Promise<unknown>, children?: false | ((stage: string, pick: (question: string) => void) => Children)}} props
 */
export function Composer({ agent, last, onAsk, children }) {
  const { me, can } = useSession();
  const edits = can(agent.name, 'edit');
  // What was typed and not asked yet outlasts the move to a new conversation's address.
  const key = `question:${agent.name}`;
  /** @returns {string} */
  const unsent = () => recall(me, key) ?? '';
  const [question, showQuestion] = useState(unsent);
  const [mode, setMode] = useState(last?.mode ?? 'chat');
  const [stage, setStage] = useState(last?.stage ?? (agent.production || !edits ? 'production' : 'sandbox'));
  const { busy, error, run } = useWork();
  const waiting = busy || last?.status === 'asking';
  /** @param {string} text */
  function setQuestion(text) {
    remember(me, key, text);
    showQuestion(text);
  }
  /** @param {string} question */
  function ask(question) {
    if (waiting || !question.trim()) return;
    setQuestion(question);
    run(async () => {
      await onAsk({ question, mode, stage });
      // On a slow server she may have begun her next question.
      const typed = unsent();
      setQuestion(typed.startsWith(question) ? typed.slice(question.length).trimStart() : typed);
    });
  }
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    ask(question);
  }
  return html`
    <div class="card stack tight ${last ? 'composer' : ''}">
      <${Field} label=${last ? 'Follow up' : 'Your question'} long value=${question} onValue=${setQuestion} onKeyDown=${press} data-first />
      <${Problem} error=${error} />
      <div class="row spread">
        <div class="row inline">
          <${Field} label="Mode" value=${mode} onValue=${setMode} choices=${[['chat', 'Chat'], ['agent', 'Agent report']]} />
          ${edits && html`<${Field} label="Stage" value=${stage} onValue=${setStage} choices=${[...(agent.production ? [['production', 'Production']] : []), ['sandbox', 'Sandbox']]} />`}
        </div>
        <button class="primary" aria-disabled=${waiting} onClick=${() => ask(question)}>Ask</button>
      </div>
    </div>
    ${children && children(stage, ask)}`;
}
