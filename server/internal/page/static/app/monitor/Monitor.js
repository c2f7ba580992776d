import { paging, path, varied, withQuery } from '../address.js';
import { Reception } from '../chat/Reception.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { Downloads } from '../ui/Downloads.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { dotted, named } from '../words.js';
import { Week } from './Week.js';

const statuses = ['answered', 'asked_back', 'asking', 'failed', 'unusable', 'unavailable', 'cancelled'];

const pause = 10_000;

/** @param {Route} route */
export function Monitor({ params: { agent }, query }) {
  const { from, to, user, status, rating, review, replied, contradicts_rows } = query;
  const filters = { from, to, user_contains: user?.trim(), status, rating, review, replied, contradicts_rows };
  const base = path`/agents/${agent}`;
  const list = useGet(withQuery(`${base}/messages`, { ...filters, ...paging(query) }), () => pause);
  /** @type {Loaded<Usage>} */
  const usage = useGet(`${base}/summary`, () => pause);
  const timeZone = usage.data?.time_zone;
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone });

  /** @param {Entry} message */
  const row = (message) => html`
    <tr key=${message.id}>
      <td>
        <a class="name clamp" href=${withQuery(`#${base}/monitor/${message.conversation_id}`, { ...query, message: message.id })}>${message.question}</a>
        <p class="small muted clamp">${message.private ? `The answer is ${message.outdated ? 'withheld' : 'private'}.` : message.text}</p>
        ${message.contradicts_rows && html`<p><span class="badge bad"><span aria-hidden="true">✗ </span>Contradicts its rows</span></p>`}
      </td>
      <td class="small muted fit">
        ${timeZone && clock.format(new Date(message.created_at))}
        <p class="clip">${dotted(message.user, message.stage === 'sandbox' && 'sandbox')}</p>
      </td>
      <td class="fit">${named(message.status)}</td>
      <td class="fit">
        <div class="stack tight">
          <${Reception} message=${message} />
          ${message.replied && html`<p><span class="badge info">New reply</span></p>`}
        </div>
      </td>
    </tr>`;

  return html`
    <${Page} title="Monitor" about="What people ask ${agent}, and what they make of its answers."
      actions=${html`<${Downloads} from="${base}/messages/export" params=${filters} /><a class="button primary" href="#${base}/assistant">Analyse the week</a>`}>
      <${Async} of=${usage}>${() => html`<${Week} agent=${agent} usage=${usage.data} />`}<//>
      <section class="stack" aria-label="Messages">
        <div class="row filters">
          <${Filter} name="from" label="From" type="date" />
          <${Filter} name="to" label="To" type="date" />
          <${Filter} name="user" label="User" />
          <${Filter} name="status" label="Status" choices=${statuses.map((status) => [status, named(status)])} />
          <${Filter} name="rating" label="Rating" choices=${[['yes', 'Yes'], ['fix', 'Fix it'], ['none', 'Not rated']]} />
          <${Filter} name="review" label="Review" choices=${[['open', 'Requested'], ['confirmed', 'Confirmed'], ['corrected', 'Corrected'], ['none', 'None']]} />
          <${Filter} name="contradicts_rows" label="Answers" choices=${[['true', 'That contradict their rows']]} />
        </div>
        ${replied && html`<p>These have a reply that no manager has seen. <a href=${varied({ replied: '' })}>Show all</a></p>`}
        <${Async} of=${list}>${(/** @type {{messages: Entry[], total: number}} */ { messages, total }) => total
          ? html`
            <table class="list">
              <thead><tr><th>Question</th><th>Asked</th><th>Status</th><th>Feedback</th></tr></thead>
              <tbody>${messages.map(row)}</tbody>
            </table>
            <${Pager} total=${total} />`
          : Object.values(filters).some(Boolean)
            ? html`<${Empty} title="No message matches"><a href="#${base}/monitor">Clear the filters</a><//>`
            : html`<${Empty} title="Nobody has asked anything yet">Questions from the chat are listed here. Those of runs are not.<//>`}
        <//>
      </section>
    <//>`;
}
