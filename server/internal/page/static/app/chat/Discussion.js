import { useEffect } from 'preact/hooks';
import { post, put } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Sql } from '../ui/Sql.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { when } from '../words.js';
import { isOwn } from './thread.js';

const deeds = { comment: 'commented', request: 'requested a review', confirm: 'confirmed the answer', correct: 'corrected the answer' };

/** @param {Remark} remark */
const entry = ({ id, kind, user, text, sql, created_at }) => html`
  <li key=${id} class="stack tight">
    <p class="small muted"><strong>${user ?? 'The workspace’s owner'}</strong> ${deeds[kind]} · ${when(created_at)}</p>
    ${text && html`<p class="words">${text}</p>`}
    ${sql && html`<${Sql} sql=${sql} />`}
  </li>`;

/** The talk about an answer between its asker and the managers. @param {{message: Message, onChange: () => void}} props */
export function Discussion({ message, onChange }) {
  const { me, can } = useSession();
  const { comments, review, unread, replied, best_sql } = message;
  const [own, base] = [isOwn(message, me), `/messages/${message.id}`];
  const isNew = own ? unread : replied;
  // If this fails the comment stays new, which harms nothing.
  const markSeen = () => post(`${base}/seen`).then(() => dispatchEvent(new Event('seen')), () => {});
  useEffect(() => void (isNew && markSeen()), [isNew, comments.length]);
  if (own && !comments.length) return null;
  /** @param {string} action */
  const settle = (action) => (/** @type {Fields} */ { comment, sql }) =>
    put(`${base}/review`, { action, comment, sql: sql === best_sql ? undefined : sql }).then(onChange);
  return html`
    <div class="stack tight">
      ${comments.length > 0 && html`<ol class="steps" aria-label="Comments">${comments.map(entry)}</ol>`}
      <div class="row">
        ${review && can(message.agent, 'manage') && html`
          <${FormDialog} class=${review === 'open' && 'primary'} label="Confirm" title="Confirm that the answer is right" submit="Confirm" onSubmit=${settle('confirm')}>
            ${best_sql !== message.sql && html`<p>This withdraws the correction: the agent’s own query stands again.</p>`}
            <${Field} name="comment" label="Comment" long />
          <//>
          <${FormDialog} label="Correct" title="Correct the answer" submit="Send the correction" onSubmit=${settle('correct')}>
            <${Field} name="comment" label="Comment" long />
            <${SqlEditor} name="sql" label="The right query" value=${best_sql} />
            <p class="small muted">The asker sees its rows above the answer. To teach the agent too, add it as an instruction.</p>
          <//>`}
        <${FormDialog} label="Comment" title="Comment on this answer" submit="Send" onSubmit=${(/** @type {Fields} */ values) => post(`${base}/comments`, values).then(onChange)}>
          <${Field} name="comment" label="Comment" long required />
        <//>
      </div>
    </div>`;
}
