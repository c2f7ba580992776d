import { useState } from 'preact/hooks';
import { html } from '../html.js';
import { closeDialog, Dialog } from './Dialog.js';
import { Form } from './Form.js';

/** What onSubmit returns if the form is not done yet. */
export const stayOpen = Symbol('stay open');

/**
 * A button that opens a form. The form closes once it has been sent, unless it is to stay.
 * @typedef {{submit: string, onSubmit: (values: Fields, form: HTMLFormElement) => unknown}} Sending
 * @typedef {{label: Children, title: string, danger?: boolean, stay?: boolean, onOpen?: () => void, children?: Children}} Looks
 * @param {Sending & Looks & Record<string, unknown>} props
 */
export function FormDialog({ label, title, submit, onSubmit, danger, stay, onOpen, children, ...rest }) {
  const [open, setOpen] = useState(false);
  /** @param {Fields} values @param {HTMLFormElement} form */
  async function send(values, form) {
    const outcome = await onSubmit(values, form);
    if (!stay && outcome !== stayOpen) closeDialog(form);
  }
  function show() {
    onOpen?.();
    setOpen(true);
  }
  const cancel = html`<button type="button" onClick=${(/** @type {{target: Element}} */ event) => closeDialog(event.target)}>${stay ? 'Close' : 'Cancel'}</button>`;
  return html`
    <button type="button" aria-haspopup="dialog" onClick=${show} ...${rest}>${label}</button>
    ${open && html`
      <${Dialog} title=${title} onClose=${() => setOpen(false)}>
        <${Form} submit=${submit} onSubmit=${send} danger=${danger} beside=${cancel}>${children}<//>
      <//>`}`;
}
