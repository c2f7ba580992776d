import { useState } from 'preact/hooks';
import { go } from '../address.js';
import { inline, post } from '../api.js';
import { CatalogField } from '../data/CatalogField.js';
import { DialectField } from '../data/settings.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { DropZone } from '../ui/DropZone.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { encodings, ruleSets, stages, variants } from '../words.js';
import { JudgeSettings, MoreOptions, requestOf, RunSettings } from './runSettings.js';

/** @type {Choice[]} */
const modes = [['', 'As the file suggests'], ['chat', 'Chat: compare the SQL'], ['agent', 'Agent: judge the words']];

export function GradeFile() {
  const { agents, can } = useSession();
  const askable = agents.filter(({ name }) => can(name, 'edit')).map(({ name }) => [name, `Ask ${name}`]);
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [agent, setAgent] = useState('');
  const usual = agent ? 'The agent’s' : undefined;
  /** @param {Fields} values @param {HTMLFormElement} form */
  async function start(values, form) {
    if (!file) throw new Error('Choose a file first.');
    const answers = /** @type {File | null} */ (new FormData(form).get('answers'));
    const files = { file: await inline(file), answers: answers?.name ? await inline(answers) : undefined };
    go(`#/runs/${(await post('/runs', { ...requestOf(values), ...files })).id}`);
  }
  return html`
    <${FormDialog} class="primary" label="Grade a file" title="Grade a file of questions" submit="Grade" onSubmit=${start}>
      <${DropZone} label=${file?.name ?? 'Drop a file here, or choose one'}
        onFiles=${(/** @type {File[]} */ files) => setFile(files[0])}
        hint="CSV, Excel, JSON or YAML, with question, expected_sql and actual_sql, or expected_answer and actual_answer" />
      <div class="columns">
        <${Field} name="agent" label="Answers from" value=${agent} onValue=${setAgent} choices=${[['', 'A file'], ...askable]} />
        ${agent
          ? html`<${Field} key="stage" name="stage" label="Stage" choices=${stages} />`
          : html`<${Field} name="answers" type="file" label="File of answers" hint="If they are not with the questions." />`}
      </div>
      <div class="columns">
        <${CatalogField} name="catalog" usual=${usual} />
        <${DialectField} name="dialect" usual=${usual} />
        <${Field} name="rules" label="Rules" choices=${ruleSets} />
      </div>
      <div class="columns">
        <${Field} name="mode" label="Mode" choices=${modes} />
        <${Field} name="variants" label="Lucky passes" choices=${variants} />
        <${Field} name="encoding" label="Encoding" choices=${encodings} />
      </div>
      <${Field} name="name" label="Name" hint="Runs of one name make a history. The file’s name is the default." />
      <${RunSettings} usual=${usual && 'As the agent does'} />
      <${MoreOptions}><${JudgeSettings} /><//>
    <//>`;
}
