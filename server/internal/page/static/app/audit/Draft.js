import { AddDraft } from '../benchmark/AddDraft.js';
import { html } from '../html.js';
import { Downloads } from '../ui/Downloads.js';
import { counted } from '../words.js';

/** The benchmark that an audit proposes. @param {{questions: Question[], dialect: string}} props */
export function Draft({ questions, dialect }) {
  return html`
    <section class="card stack">
      <div>
        <h2>A draft benchmark</h2>
        <p class="muted">
          The most asked: ${counted(questions.length, 'question')}, each with its commonest query. That may be wrong, so each is
          unconfirmed until a person accepts it. In a file, empty its cell under unconfirmed.
        </p>
      </div>
      <div class="row end">
        <${Downloads} from="/audit/export" body=${{ questions }} />
        <${AddDraft} questions=${questions} dialect=${dialect} />
      </div>
    </section>`;
}
