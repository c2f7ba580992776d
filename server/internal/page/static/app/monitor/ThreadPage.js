import { go, path, withQuery } from '../address.js';
import { Messages } from '../chat/Messages.js';
import { getThread, pauseOf } from '../chat/thread.js';
import { ThreadActions } from '../chat/ThreadActions.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { Page } from '../ui/Page.js';
import { dotted, when } from '../words.js';

/** @param {Route} route */
export function ThreadPage({ params: { agent, conversation }, query }) {
  const loaded = useLoad(conversation, () => getThread(agent, conversation), pauseOf);
  const thread = loaded.data;
  const back = withQuery(path`#/agents/${agent}/monitor`, { ...query, message: '' });
  return html`
    <${Page} title="Conversation ${conversation}" back=${[back, 'Monitor']} about=${thread && dotted(thread.user, when(thread.created_at))}
      actions=${thread && html`<${ThreadActions} thread=${thread} onChange=${loaded.reload} onDeleted=${() => go(back)} />`}>
      <${Async} of=${loaded}>${() => html`<${Messages} thread=${thread} onChange=${loaded.reload} />`}<//>
    <//>`;
}
