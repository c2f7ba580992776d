import { here } from '../address.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Chart } from '../ui/Chart.js';
import { figure } from '../words.js';

/** @typedef {[field: 'messages' | 'active_users' | 'yes' | 'fix', label: string, colour: string]} Measure */
/** @type {Measure[]} */
const measures = [['messages', 'Messages', 'accent'], ['active_users', 'Active users', 'edge'], ['yes', 'Rated yes', 'good'], ['fix', 'Rated fix it', 'bad']];

/** The days are the server's, so its date is kept as it is. @param {Period} period */
const dayOf = ({ since }) => new Date(`${since.slice(0, 10)}T12:00`).toLocaleDateString('en', { weekday: 'short' });

/**
 * A count of messages that want a manager, with a link to them.
 * @param {string} label
 * @param {number} count
 * @param {string} filter
 */
const waiting = (label, count, filter) => html`
  <div>
    <dt class="caption">${label}</dt>
    <dd class="figure">${figure(count)}</dd>
    <dd class="small">${count > 0 && html`<a href="${here().base}?${filter}" aria-label="Show them: ${label}">Show them</a>`}</dd>
  </div>`;

/** @param {{agent: string, usage: Usage}} props */
export function Week({ agent, usage: { weeks: [before, now], days, open_reviews, time_zone } }) {
  const replies = useSession().me.replies?.[agent] ?? 0;
  /** @param {string} title @param {string} type @param {Measure[]} drawn */
  const chart = (title, type, drawn) => html`
    <div class="card stack tight">
      <h3>${title}</h3>
      <${Chart} type=${type} labels=${days.map(dayOf)} series=${drawn.map(([field, label, colour]) => ({ label, colour, data: days.map((day) => day[field]) }))}
        label=${drawn.map(([field, label]) => `${label}: ${days.map((day) => `${dayOf(day)} ${day[field]}`).join(', ')}.`).join(' ')} />
    </div>`;
  return html`
    <section class="stack">
      <div class="row spread">
        <h2>The last 7 days</h2>
        <p class="small muted">All days and times here are in ${time_zone}</p>
      </div>
      <dl class="card columns">
        ${measures.map(([field, label]) => html`
          <div><dt class="caption">${label}</dt><dd class="figure">${figure(now[field])}</dd><dd class="small muted">${figure(before[field])} the week before</dd></div>`)}
        ${waiting('Open reviews', open_reviews, 'review=open')}
        ${waiting('New replies', replies, 'replied=true')}
      </dl>
      ${now.messages > 0 && html`<div class="columns">${chart('Use by day', 'bar', measures.slice(0, 2))}${chart('Ratings by day', 'line', measures.slice(2))}</div>`}
    </section>`;
}
