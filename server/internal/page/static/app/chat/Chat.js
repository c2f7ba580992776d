import { go, path } from '../address.js';
import { post } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Async } from '../ui/Async.js';
import { Empty } from '../ui/Empty.js';
import { ModelNotice } from '../ui/ModelNotice.js';
import { Page } from '../ui/Page.js';
import { Composer } from './Composer.js';
import { History } from './History.js';
import { Messages } from './Messages.js';
import { Samples } from './Samples.js';
import { getThread, pauseOf } from './thread.js';
import { ThreadActions } from './ThreadActions.js';

/** @param {Thread} thread */
const whoReads = ({ reviewable }) => (reviewable
  ? 'Managers can read your questions and the answers.'
  : 'Managers can read your questions and ratings, but an answer only if you request its review. '
    + 'An admin can make a token in your name, which opens everything.');

/** @param {Route} route */
export function Chat({ params: { agent: name, conversation } }) {
  const { me, agents, can, reviewable } = useSession();
  const agent = /** @type {Agent} */ (agents.find((agent) => agent.name === name));
  const loaded = useLoad(name, async () => (conversation ? getThread(name, conversation) : null), pauseOf);
  const thread = loaded.data;
  const home = path`#/agents/${name}/chat`;
  /** @param {Fields} prompt */
  async function ask(prompt) {
    if (thread) return post(`/conversations/${thread.id}/messages`, prompt).then(loaded.reload);
    go(`${home}/${(await post(path`/agents/${name}/conversations`, prompt)).conversation_id}`);
  }
  const actions = thread && html`
    <${ThreadActions} thread=${thread} onChange=${loaded.reload} onDeleted=${() => go(home)} />
    <a class="button" href=${home}>New conversation</a>`;
  if (!agent.production && !can(name, 'edit') && !conversation) {
    return html`
      <${Page} title="Ask ${name}">
        <${Empty} title="This agent is not published yet">You can ask it once one of its managers has published it.<//>
      <//>`;
  }
  const about = conversation ? me.log_in && thread && whoReads(thread) : agent.description;
  return html`
    <${Page} title="Ask ${name}" about=${about} actions=${actions}>
      ${agent.kind === 'built-in' && html`<${ModelNotice} need="This agent needs a local model to answer." />`}
      <div class="chat">
        <div class="stack">
          ${conversation && html`<${Async} of=${loaded}>${() => html`<${Messages} thread=${thread} onChange=${loaded.reload} />`}<//>`}
          ${!conversation && me.log_in && reviewable && html`
            <p class="notice info">Managers can read new conversations, with their answers. You can make one private once it has begun.</p>`}
          ${(thread || !conversation) && html`
            <${Composer} agent=${agent} last=${thread?.messages.at(-1)} onAsk=${ask}>
              ${!conversation && ((/** @type {string} */ stage, /** @type {(question: string) => void} */ pick) => html`<${Samples} agent=${name} stage=${stage} onPick=${pick} />`)}
            <//>`}
        </div>
        <${History} agent=${name} current=${Number(conversation)} />
      </div>
    <//>`;
}
