import { useEffect, useRef, useState } from 'preact/hooks';
import { CatalogField } from '../data/CatalogField.js';
import { AsOfField, DialectField, IgnoreCase } from '../data/settings.js';
import { html } from '../html.js';
import { DropZone } from '../ui/DropZone.js';
import { Field } from '../ui/Field.js';
import { Form } from '../ui/Form.js';
import { Page } from '../ui/Page.js';
import { encodings, figure } from '../words.js';
import { Draft } from './Draft.js';
import { Findings } from './Findings.js';
import { followAudit } from './follow.js';

const options = () => html`
  <details>
    <summary class="small">More options</summary>
    <div class="stack">
      <div class="columns">
        <${Field} name="question_column" label="Column of the questions" placeholder="Found by its name" />
        <${Field} name="sql_column" label="Column of the SQL" placeholder="Found by its name" />
        <${Field} name="answer_column" label="Column of the answers" placeholder="Found by its name" />
      </div>
      <div class="columns">
        <${Field} name="encoding" label="Encoding" choices=${encodings} />
        <${AsOfField} />
        <${Field} name="draft_size" label="Questions to draft" type="number" min="1" max="10000" placeholder="50" />
      </div>
      <${IgnoreCase} />
    </div>
  </details>`;

export function Audit() {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [progress, setProgress] = useState(/** @type {AuditProgress | null} */ (null));
  const [outcome, setOutcome] = useState(/** @type {{report?: AuditReport, dialect?: string}} */ ({}));
  const shown = useRef(true);
  useEffect(() => () => void (shown.current = false), []);

  /** @param {Fields} settings */
  async function start(settings) {
    if (!file) throw new Error('Choose a log first.');
    setOutcome({});
    const report = await followAudit(file, settings, setProgress, () => shown.current).finally(() => setProgress(null));
    setOutcome({ report, dialect: settings.dialect ?? 'duckdb' });
  }
  const bar = progress && html`
    <label class="row small muted">
      ${progress.stage}: ${figure(progress.done)} of ${figure(progress.total)}
      <progress value=${progress.done} max=${progress.total} />
    </label>`;
  const { report, dialect } = outcome;
  return html`
    <${Page} title="Audit a log" about="What your agent’s past queries do on your data. Nothing is stored.">
      <div class="card">
        <${Form} submit="Audit" onSubmit=${start} beside=${bar}>
          <${DropZone} label=${file?.name ?? 'Drop a log here, or choose one'}
            hint="CSV, Excel, JSON or YAML, with each question and the SQL that it got"
            onFiles=${(/** @type {File[]} */ files) => setFile(files[0])} />
          <div class="columns"><${CatalogField} name="catalog" /><${DialectField} name="dialect" /></div>
          ${options()}
        <//>
      </div>
      ${report && html`
        <${Findings} report=${report}>
          ${report.draft.length > 0 && html`<${Draft} questions=${report.draft} dialect=${dialect} />`}
        <//>`}
    <//>`;
}
