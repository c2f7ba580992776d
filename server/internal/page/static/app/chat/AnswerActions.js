import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { post, save, send } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { EditSql } from './EditSql.js';
import { Keep } from './Keep.js';
import { isOwn } from './thread.js';

/** @param {{message: Message, onChange: () => void}} props */
export function AnswerActions({ message, onChange }) {
  const { me, can } = useSession();
  const [own, edits, base] = [isOwn(message, me), can(message.agent, 'edit'), `/messages/${message.id}`];
  const { best_sql } = message;
  // An edit stands in for the best query that it was made from, until a review changes that.
  const [edit, setEdit] = useState(/** @type {{of?: string, sql: string} | null} */ (null));
  const sql = edit && edit.of === best_sql ? edit.sql : best_sql;
  return html`
    <div class="row actions ruled">
      ${own && message.sql && message.status === 'answered' && html`<${Action} class="quiet" work=${() => post(`${base}/refresh`).then(onChange)}>Refresh the data<//>`}
      ${own && html`<${Action} class="quiet" work=${() => post(`${base}/regenerate`).then(onChange)}>Regenerate<//>`}
      ${edits && html`
        <a class="button quiet" href=${path`#/agents/${message.agent}/assistant?message=${message.id}`}>Diagnose</a>
        <${EditSql} key=${best_sql} message=${message} sql=${sql}
          onRan=${(/** @type {string} */ sql) => setEdit({ of: best_sql, sql })} />
        <${Keep} message=${message} sql=${sql} />
        <${Action} class="quiet" work=${() => send('GET', `${base}/diagnostics`).then(save)} aria-label="Download diagnostics">↓ Diagnostics<//>`}
    </div>`;
}
