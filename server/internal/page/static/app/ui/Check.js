import { html } from '../html.js';

/**
 * A labelled check box. With onValue its parent holds the value; without, value is only where it starts.
 * @param {{label: string, value?: boolean, onValue?: (value: boolean) => void} & Record<string, unknown>} props
 */
export function Check({ label, value = false, onValue, ...rest }) {
  const onChange = (/** @type {{target: HTMLInputElement}} */ event) => onValue?.(event.target.checked);
  const control = onValue ? { checked: value, onChange } : { defaultChecked: value };
  return html`<label class="check"><input type="checkbox" value="true" ...${control} ...${rest} /> ${label}</label>`;
}
