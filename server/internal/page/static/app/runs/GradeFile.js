import { useState } from 'preact/hooks';
import { go } from '../address.js';
import { upload } from '../api.js';
import { CatalogField } from '../data/CatalogField.js';
import { DialectField, RunSettings } from '../data/settings.js';
import { html } from '../html.js';
import { DropZone } from '../ui/DropZone.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { encodings, ruleSets, variants } from '../words.js';

export function GradeFile() {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  /** @param {Fields} settings */
  async function start(settings) {
    if (!file) throw new Error('Choose a file first.');
    go(`#/runs/${(await upload('/runs/import', file, settings)).id}`);
  }
  return html`
    <${FormDialog} class="primary" label="Grade a file" title="Grade a file of recorded answers" submit="Grade" onSubmit=${start}>
      <${DropZone} label=${file?.name ?? 'Drop a file here, or choose one'} onFiles=${(/** @type {File[]} */ files) => setFile(files[0])}
        hint="CSV, Excel, JSON or YAML, with question, expected_sql and actual_sql, or expected_answer and actual_answer" />
      <div class="columns">
        <${CatalogField} name="catalog" />
        <${DialectField} name="dialect" />
        <${Field} name="rules" label="Rules" choices=${ruleSets} />
      </div>
      <div class="columns">
        <${Field} name="mode" label="Mode" choices=${[['', 'As the file suggests'], ['chat', 'Chat: compare the SQL'], ['agent', 'Agent: judge the words']]} />
        <${Field} name="variants" label="Lucky passes" choices=${variants} />
        <${Field} name="encoding" label="Encoding" choices=${encodings} />
      </div>
      <${RunSettings} />
    <//>`;
}
