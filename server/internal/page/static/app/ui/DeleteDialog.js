import { useState } from 'preact/hooks';
import { remove } from '../api.js';
import { useGet } from '../hooks.js';
import { html } from '../html.js';
import { capital } from '../words.js';
import { Async } from './Async.js';
import { closeDialog, Dialog } from './Dialog.js';
import { Form } from './Form.js';
import { Problem } from './Problem.js';
import { tell } from './Toasts.js';

/** @typedef {{kind: string, name: string, deletes: string[], affects: string[]}} Deletion */
/** @typedef {{address: string, onDeleted: () => unknown}} Props */

const series = new Intl.ListFormat('en-GB');

/** It offers to delete only once the server has said what depends on the thing. @param {Props} props */
function Confirmation({ address, onDeleted }) {
  /** @type {Loaded<Deletion>} */
  const loaded = useGet(`${address}/dependents`);
  /** @param {{target: Element}} event */
  const close = (event) => closeDialog(event.target);
  if (loaded.error) {
    return html`
      <${Problem} error=${loaded.error} />
      <div class="row end"><button type="button" onClick=${close}>Close</button></div>`;
  }
  /** @param {Deletion} deletion */
  function form({ kind, name, deletes, affects }) {
    /** @param {Fields} _ @param {HTMLFormElement} form */
    async function erase(_, form) {
      await remove(address);
      closeDialog(form);
      tell(`${capital(kind)} ${name} is deleted.`);
      await onDeleted();
    }
    const cancel = html`<button type="button" onClick=${close}>Cancel</button>`;
    const withIt = deletes.length ? `, with its ${series.format(deletes)}` : '';
    return html`
      <${Form} submit="Delete for good" danger onSubmit=${erase} beside=${cancel}>
        <p class="words">This deletes ${kind} <strong>${name}</strong>${withIt}. It cannot be undone.</p>
        ${affects.length > 0 && html`<ul class="notice info stack tight words">${affects.map((text) => html`<li>${text}</li>`)}</ul>`}
      <//>`;
  }
  return html`<${Async} of=${loaded}>${form}<//>`;
}

/** A button that deletes a run, an agent, a table or a catalog, after asking. @param {Props & {kind: string}} props */
export function DeleteDialog({ kind, address, onDeleted }) {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" aria-haspopup="dialog" onClick=${() => setOpen(true)}>Delete ${kind}</button>
    ${open && html`
      <${Dialog} title="Delete this ${kind}?" onClose=${() => setOpen(false)}>
        <${Confirmation} address=${address} onDeleted=${onDeleted} />
      <//>`}`;
}
