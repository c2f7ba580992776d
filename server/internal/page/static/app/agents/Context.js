import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { get, put, save, send } from '../api.js';
import { IgnoreCase } from '../data/settings.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Action } from '../ui/Action.js';
import { Async } from '../ui/Async.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { tell } from '../ui/Toasts.js';
import { named } from '../words.js';
import { AgentPage } from './AgentPage.js';
import { drafts } from './drafts.js';
import { PartEditor } from './PartEditor.js';
import { parts, same } from './parts.js';

/** @param {Route} route */
export function Context({ params: { agent } }) {
  const session = useSession();
  const address = path`/agents/${agent}`;
  /** @type {Loaded<Version>} */
  const loaded = useGet(address);
  const [draft, setDraft] = useState(drafts.get(agent));
  const base = draft?.base ?? loaded.data?.definition ?? {};
  const shown = { ...base, ...draft?.edits };

  /** @param {string} name */
  const change = (name) => (/** @type {unknown} */ value) => setDraft(drafts.set(agent, { base, edits: { ...draft?.edits, [name]: value } }).get(agent));
  function discard() {
    drafts.delete(agent);
    setDraft(undefined);
  }
  // The edits go onto the latest version, so only an edit of the same part is a conflict.
  async function store() {
    const { version, definition } = await get(address);
    const clash = Object.keys(draft?.edits ?? {}).find((name) => !same(definition[name], base[name]));
    if (clash) {
      loaded.reload();
      throw new Error(`Someone else has changed “${named(clash)}” meanwhile. Copy what you wrote, discard your edits and make them again.`);
    }
    const saved = await put(`${address}?base=${version}`, { ...definition, ...draft?.edits, connection: undefined });
    loaded.set(saved);
    discard();
    session.reload();
    tell(`The sandbox is at version ${saved.version}. Production changes only when it is published.`);
  }

  const beside = html`
    <span class="muted grow">${draft ? 'You have edits that are not saved.' : `Version ${loaded.data?.version}`}</span>
    ${draft && html`<button type="button" onClick=${discard}>Discard</button>`}`;
  return html`
    <${AgentPage} agent=${agent} actions=${html`<${Action} work=${() => send('GET', `${address}/diagnostics`).then(save)}>↓ Diagnostics<//>`}>
      <${Async} of=${loaded}>${() => html`
        <div class="long-form">
          <${Form} submit="Save to the sandbox" onSubmit=${store} beside=${beside}>
            ${shown.connection && html`<p class="notice info">This agent answers from outside assay, so instructions and examples here do not reach it.</p>`}
            <div class="card stack tight">
              <${Field} label="Description" value=${shown.description} onValue=${change('description')} />
              <${IgnoreCase} value=${shown.ignore_case} onValue=${change('ignore_case')} />
            </div>
            ${parts.map((part) => html`<${PartEditor} part=${part} items=${shown[part.name] ?? []} onChange=${change(part.name)} />`)}
          <//>
        </div>`}
      <//>
    <//>`;
}
