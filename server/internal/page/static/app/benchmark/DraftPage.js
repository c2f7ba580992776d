import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { post } from '../api.js';
import { CatalogField } from '../data/CatalogField.js';
import { DialectField } from '../data/settings.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Downloads } from '../ui/Downloads.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { Page } from '../ui/Page.js';
import { Sql } from '../ui/Sql.js';
import { counted } from '../words.js';
import { AddDraft } from './AddDraft.js';

/** @param {{question: Question, mistake?: string}} props */
function Drafted({ question: { question, tags, expected_sql: sql }, mistake }) {
  return html`
    <details>
      <summary>
        <span class="words">${question}</span> ${tags?.map((tag) => html` <span class="badge plain">${tag}</span>`)}
      </summary>
      <div class="stack tight">
        ${sql ? html`<${Sql} sql=${sql} />` : html`<p class="muted">The data cannot answer this, so it is right to decline.</p>`}
        ${mistake && html`<p class="small muted">The usual mistake, which gives other rows:</p><${Sql} sql=${mistake} />`}
      </div>
    </details>`;
}

/** @param {{draft: Proposed, agent: string}} props */
function Proposal({ draft: { questions, mistakes, dialect, tables, joins, notes }, agent }) {
  const mistakeOf = (/** @type {Question} */ { id }) => mistakes.find((mistake) => mistake.id === id)?.sql;
  return html`
    <section class="card stack">
      <div>
        <h2>${counted(questions.length, 'question')}, from easy to hard</h2>
        <p class="muted">
          They read ${tables.covered} of ${counted(tables.total, 'table')} and ${joins.covered} of ${counted(joins.total, 'join')}.
          Each is unconfirmed until a person accepts it.
        </p>
      </div>
      ${notes.map((note) => html`<p class="notice needs_review">${note}</p>`)}
      ${questions.length > 0 && html`
        <div class="row end">
          <${Downloads} from="/draft/export" body=${{ questions }} formats=${['csv', 'xlsx', 'yaml']} />
          <${AddDraft} questions=${questions} dialect=${dialect} agent=${agent} />
        </div>`}
      ${questions.map((question) => html`<${Drafted} question=${question} mistake=${mistakeOf(question)} />`)}
    </section>`;
}

/** @param {Route} route */
export function DraftPage({ query }) {
  const { agents, can } = useSession();
  const editable = agents.map(({ name }) => name).filter((name) => can(name, 'edit'));
  const [agent, setAgent] = useState(editable.find((name) => name === query.agent) ?? '');
  const [outcome, setOutcome] = useState(/** @type {{draft: Proposed, agent: string} | null} */ (null));

  /** @param {Fields} values */
  async function start({ count, phrasings, catalog, dialect }) {
    setOutcome(null);
    const size = { count: count && Number(count), phrasings: phrasings && Number(phrasings) };
    const draft = await (agent ? post(path`/agents/${agent}/draft`, size) : post('/draft', { ...size, catalog, dialect }));
    setOutcome({ draft, agent });
  }
  return html`
    <${Page} title="Draft questions" about="A benchmark from your tables alone. Nothing is stored until you add it.">
      <div class="card">
        <${Form} submit="Draft" onSubmit=${start}>
          <div class="columns">
            <${Field} label="From" value=${agent} onValue=${setAgent}
              choices=${[['', 'A catalog'], ...editable.map((name) => [name, `Agent ${name}`])]} />
            ${!agent && html`<${CatalogField} name="catalog" /><${DialectField} name="dialect" />`}
          </div>
          <div class="columns">
            <${Field} name="count" label="Questions" type="number" min="1" max="500" placeholder="50" />
            <${Field} name="phrasings" label="Phrasings, if there is a model" type="number" min="0" max="500" placeholder="5" />
          </div>
        <//>
      </div>
      ${outcome && html`<${Proposal} ...${outcome} />`}
    <//>`;
}
