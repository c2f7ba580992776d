import { withQuery } from '../address.js';
import { save, send } from '../api.js';
import { html } from '../html.js';
import { Action } from './Action.js';
import { tell } from './Toasts.js';

/** @type {Fields} */
const names = { csv: 'CSV', xlsx: 'Excel', html: 'HTML', md: 'Markdown', json: 'JSON', yaml: 'YAML' };

/**
 * A button for each format, by default CSV and Excel. With a body, the format is posted in it.
 * @param {{from: string, params?: Params, body?: object, quiet?: boolean, formats?: string[]}} props
 */
export function Downloads({ from, params, body, quiet, formats = ['csv', 'xlsx'] }) {
  /** @param {string} format */
  async function download(format) {
    const notes = await save(await (body ? send('POST', from, { ...body, format }) : send('GET', withQuery(from, { ...params, format }))));
    if (notes) tell(notes, 'info');
  }
  return formats.map((format) => html`
    <${Action} class=${quiet && 'quiet'} aria-label="Download ${names[format]}" work=${() => download(format)}>
      ↓ ${names[format]}
    <//>`);
}
