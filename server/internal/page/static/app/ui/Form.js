import { useLayoutEffect, useRef } from 'preact/hooks';
import { Refusal } from '../api.js';
import { useWork } from '../hooks.js';
import { html } from '../html.js';
import { Problem } from './Problem.js';

/** The fields of a form that are filled in. @param {HTMLFormElement} form @returns {Fields} */
export const valuesOf = (form) => Object.fromEntries([...new FormData(form)].flatMap(([name, value]) => (typeof value === 'string' && value.trim() ? [[name, value]] : [])));

/** @param {HTMLFormElement} form */
const controlsOf = (form) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name]')]);

/** The browser takes spaces for a value, where the page does not. @param {HTMLFormElement} form */
function checkRequired(form) {
  const blank = controlsOf(form).find(({ required, value }) => required && !value.trim());
  if (blank) throw new Refusal('invalid', `“${blank.labels?.[0]?.textContent}” must be filled in.`, [blank.name]);
}

/** Marks the controls that an error is about, and unfolds them. @param {HTMLFormElement} form @param {Error} [error] */
export function pointAt(form, error) {
  for (const control of controlsOf(form)) {
    const blamed = error instanceof Refusal && error.options.includes(control.name);
    control.ariaInvalid = blamed ? 'true' : null;
    if (blamed) control.closest('details')?.setAttribute('open', '');
  }
}

/**
 * What was typed stays if sending it fails.
 * @param {{submit: string, onSubmit: (values: Fields, form: HTMLFormElement) => unknown, danger?: boolean, beside?: Children, children?: Children}} props
 */
export function Form({ submit, onSubmit, danger, beside, children }) {
  const { busy, error, run } = useWork();
  const element = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => void (element.current && pointAt(element.current, error)), [error]);
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function send(event) {
    const form = event.currentTarget;
    event.preventDefault();
    run(() => {
      checkRequired(form);
      return onSubmit(valuesOf(form), form);
    });
  }
  return html`
    <form class="stack" ref=${element} onSubmit=${send}>
      ${children}
      <${Problem} error=${error} />
      <div class="row end">
        ${busy && html`<span class="spinner" />`}
        ${beside}
        <button class=${danger ? 'danger' : 'primary'} aria-disabled=${busy}>${submit}</button>
      </div>
    </form>`;
}
