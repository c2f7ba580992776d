import { html } from '../html.js';
import { choices } from '../options.js';
import { Check } from '../ui/Check.js';
import { Field } from '../ui/Field.js';
import { encodings } from '../words.js';

/** @param {{options: Fields}} props Those that the fields start with. */
export function LoadOptions({ options }) {
  /** @param {string} name */
  const named = (name) => ({ name, value: options[name] });
  return html`
    <div class="columns">
      <${Field} ...${named('catalog')} label="Catalog" placeholder="local" />
      <${Field} ...${named('schema')} label="Schema" placeholder="main" />
      <${Field} ...${named('table')} label="Table" placeholder="As the file" />
      <${Field} ...${named('encoding')} label="Encoding" choices=${encodings} />
    </div>
    <div class="columns">
      <${Field} ...${named('separator')} label="Separator" placeholder="Detect" />
      <${Field} ...${named('decimal')} label="Decimal mark" choices=${[['', 'Detect'], ...choices.decimal]} />
      <${Field} ...${named('date_order')} label="Date order" choices=${[['', 'Detect'], ...choices.date_order]} />
      <${Field} ...${named('text')} label="Columns to keep as text" placeholder="As in zip,phone" />
    </div>
    <div class="columns bottom">
      <${Field} ...${named('header_row')} label="Header row" type="number" min="1" placeholder="Detect" />
      <${Field} ...${named('skip_rows')} label="Skip rows" placeholder="As in 4,17" />
      <${Check} name="no_header" label="No header" value=${'no_header' in options} />
    </div>
    <div class="columns">
      <${Check} name="keep_footer" label="Keep the footer" value=${'keep_footer' in options} />
      <${Check} name="drop_footer" label="Drop the footer" value=${'drop_footer' in options} />
      <${Check} name="accept_parts" label="Accept the parts" value=${'accept_parts' in options} />
      <${Check} name="allow_empty" label="Allow an empty table" value=${'allow_empty' in options} />
    </div>`;
}
