import { useState } from 'preact/hooks';
import { path } from '../address.js';
import { post } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { closeDialog, Dialog } from '../ui/Dialog.js';
import { Form } from '../ui/Form.js';
import { ChangeList, spell } from './Differences.js';
import { same } from './parts.js';

/**
 * lessonOf gives the instructions and examples that the form's values would add. onTeach gets the version that was previewed.
 * @typedef {{agent: string, lessonOf: (values: Fields) => object, children: Children}} Lesson
 * @typedef {Lesson & {onTeach: (values: Fields, base: number) => Promise<unknown>}} Props
 */

/** @param {Props} props */
function TeachForm({ agent, lessonOf, onTeach, children }) {
  /** @param {Fields} values @returns {Promise<{version: number, replaces: object[]}>} */
  const preview = (values) => post(path`/agents/${agent}/additions`, lessonOf(values));
  const shown = useLoad(agent, async () => (await preview({})).replaces);
  const replaced = shown.data ?? [];
  /** @param {Fields} values @param {HTMLFormElement} form */
  async function teach(values, form) {
    const { version, replaces } = await preview(values);
    if (replaces.length && !same(replaces, replaced)) return shown.set(replaces); // she is asked first
    await onTeach(values, version);
    closeDialog(form);
  }
  /** @param {{target: HTMLInputElement}} event */
  const forgetIfReworded = ({ target }) => target.name === 'question' && shown.set([]);
  const cancel = html`
    <button type="button" onClick=${(/** @type {{target: Element}} */ event) => closeDialog(event.target)}>Cancel</button>`;
  return html`
    <${Form} submit=${replaced.length ? 'Replace the example' : 'Add'} onSubmit=${teach} beside=${cancel}>
      <div class="stack" onInput=${forgetIfReworded}>${children}</div>
      <div class="stack tight" role="status">
        ${replaced.length
          ? html`
            <p>The sandbox has an example for this question already. The new one takes its place.</p>
            <${ChangeList} removed=${replaced.map(spell)} />`
          : html`<p class="small muted">It goes into the sandbox of ${agent}. You are asked before it replaces anything.</p>`}
      </div>
    <//>`;
}

/**
 * A button that adds to an agent's sandbox, after showing what that would replace.
 * @param {Props & {label: string, title: string, class: string}} props
 */
export function TeachDialog({ label, title, class: look, ...props }) {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" class=${look} aria-haspopup="dialog" onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Dialog} title=${title} onClose=${() => setOpen(false)}><${TeachForm} ...${props} /><//>`}`;
}
