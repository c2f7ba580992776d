import { go, path } from '../address.js';
import { getAll, put } from '../api.js';
import { CatalogField } from '../data/CatalogField.js';
import { DialectField, IgnoreCase } from '../data/settings.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Empty } from '../ui/Empty.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { Page } from '../ui/Page.js';
import { named } from '../words.js';

export function AgentList() {
  const { me, agents, can, reload } = useSession();
  /** @param {Fields} definition */
  async function create(definition) {
    const name = definition.name?.trim() ?? '';
    if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name)) {
      throw new Error('Name takes up to 64 letters, digits, dots, hyphens and underscores, and starts with a letter or digit.');
    }
    // The same route edits, so it would overwrite an agent of that name.
    if ((await getAll('/agents', 'agents')).some((agent) => agent.name.toLowerCase() === name.toLowerCase())) throw new Error(`There is an agent ${name} already: choose another name.`);
    await put(path`/agents/${name}`, { ...definition, name, ignore_case: 'ignore_case' in definition });
    await reload();
    go(path`#/agents/${name}/context`);
  }
  const actions = me.admin && html`
    <${FormDialog} class="primary" label="New agent" title="New agent" submit="Create" onSubmit=${create}>
      <${Field} name="name" label="Name" required hint="It answers with the local model. Connect an agent of your own with assay agent import." />
      <${Field} name="description" label="Description" />
      <div class="columns"><${CatalogField} name="catalog" /><${DialectField} name="dialect" /></div>
      <${IgnoreCase} />
    <//>`;
  /** @param {Agent} agent */
  const row = ({ name, description, kind, sandbox, production }) => html`
    <tr key=${name}>
      <td><a class="name" href=${path`#/agents/${name}/${can(name, 'edit') ? 'context' : 'chat'}`}>${name}</a><p class="small muted clamp">${description}</p></td>
      <td class="fit">${kind === 'http' ? 'HTTP' : named(kind)}</td>
      <td class="number fit">v${sandbox}</td>
      <td class="number fit">${production ? `v${production}` : html`<span class="muted">Not published</span>`}</td>
    </tr>`;
  return html`
    <${Page} title="Agents" about="People ask an agent’s production stage. Edits go to its sandbox." actions=${actions}>
      ${!agents.length ? html`<${Empty} title="No agents yet">${me.admin ? 'Create one over the data that you have loaded.' : 'Ask a manager for a right on one.'}<//>` : html`
        <table class="list">
          <thead><tr><th>Agent</th><th>Kind</th><th class="number">Sandbox</th><th class="number">Production</th></tr></thead>
          <tbody>${agents.map(row)}</tbody>
        </table>`}
    <//>`;
}
