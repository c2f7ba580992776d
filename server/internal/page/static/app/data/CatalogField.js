import { html } from '../html.js';
import { Field } from '../ui/Field.js';
import { useTables } from './tables.js';

/** @param {{value?: string, usual?: string} & Record<string, unknown>} props usual names what an empty field means. */
export function CatalogField({ usual, ...props }) {
  const loaded = [...new Set(useTables().data?.map(({ catalog }) => catalog))];
  const byDefault = loaded.length === 1 ? loaded[0] : loaded.find((catalog) => catalog === 'local');
  const empty = usual ?? (byDefault ? `Default (${byDefault})` : 'None chosen');
  const named = new Set(props.value ? [...loaded, props.value] : loaded);
  return html`<${Field} label="Catalog" choices=${[['', empty], ...named]} ...${props} />`;
}
