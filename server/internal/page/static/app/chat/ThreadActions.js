import { path } from '../address.js';
import { put, remove } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { FormDialog } from '../ui/FormDialog.js';
import { tell } from '../ui/Toasts.js';
import { isOwn } from './thread.js';

/** @param {{thread: Thread, onChange: () => void, onDeleted: () => void}} props */
export function ThreadActions({ thread, onChange, onDeleted }) {
  const { me, can, reviewable: allowed } = useSession();
  const address = `/conversations/${thread.id}`;
  const { reviewable } = thread;
  const canShare = thread.messages.some((message) => isOwn(message, me)) && (reviewable || allowed);
  async function erase() {
    await remove(address);
    tell('The conversation is deleted.');
    onDeleted();
  }
  return html`
    ${me.log_in && html`<span class="badge plain">${reviewable ? 'Managers can read this' : 'Answers private'}</span>`}
    ${canShare && html`
      <${Action} work=${() => put(address, { reviewable: !reviewable }).then(onChange)}>
        ${reviewable ? 'Make private' : 'Open to managers'}
      <//>`}
    ${can(thread.agent, 'edit') && html`<a class="button" href=${path`#/agents/${thread.agent}/assistant?conversation=${thread.id}`}>Capture</a>`}
    <${FormDialog} label="Delete" title="Delete this conversation?" submit="Delete for good" danger onSubmit=${erase}>
      <p>Its questions, answers, ratings and comments are deleted for everyone. This cannot be undone.</p>
    <//>`;
}
