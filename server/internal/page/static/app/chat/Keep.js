import { TeachDialog } from '../agents/TeachDialog.js';
import { post } from '../api.js';
import { html } from '../html.js';
import { useSession } from '../session.js';
import { Field } from '../ui/Field.js';
import { FormDialog } from '../ui/FormDialog.js';
import { SqlEditor } from '../ui/SqlEditor.js';
import { tell } from '../ui/Toasts.js';

/** The two buttons that keep an answer in its agent's sandbox. @param {{message: Message, sql?: string}} props */
export function Keep({ message, sql = '' }) {
  const session = useSession();
  /** @param {string} route @param {Fields} values */
  async function keep(route, values) {
    const { version } = await post(`/messages/${message.id}/${route}`, values);
    tell(`It is in the sandbox of ${message.agent}, version ${version}.`);
    session.reload();
  }
  const fields = html`
    <${Field} name="question" label="Question" value=${message.question} long required
      hint="Reword a follow-up so that it stands alone." />
    <${SqlEditor} name="sql" label="The right query" value=${sql} required />`;
  return html`
    <${TeachDialog} class="quiet" label="Add as instruction" title="Keep as an example query" agent=${message.agent}
      lessonOf=${(/** @type {Fields} */ values) => ({ examples: [{ question: message.question, sql, ...values }] })}
      onTeach=${(/** @type {Fields} */ values, /** @type {number} */ base) => keep(`instruction?base=${base}`, values)}>
      ${fields}
      <${Field} name="guidance" label="When to use it" />
    <//>
    <${FormDialog} class="quiet" label="Add to benchmark" title="Keep as a benchmark question" submit="Add"
      onSubmit=${(/** @type {Fields} */ values) => keep('benchmark', values)}>
      ${fields}
      <${Field} name="note" label="Note for the judge" />
    <//>`;
}
