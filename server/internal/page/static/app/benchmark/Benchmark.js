import { useState } from 'preact/hooks';
import { onPage, path, withQuery } from '../address.js';
import { getAll } from '../api.js';
import { useLoad } from '../hooks.js';
import { html } from '../html.js';
import { Async } from '../ui/Async.js';
import { Downloads } from '../ui/Downloads.js';
import { Empty } from '../ui/Empty.js';
import { Filter } from '../ui/Filter.js';
import { Page } from '../ui/Page.js';
import { Pager } from '../ui/Pager.js';
import { counted } from '../words.js';
import { ImportQuestions } from './ImportQuestions.js';
import { groupsOf } from './phrasings.js';
import { QuestionTable } from './QuestionTable.js';
import { StartRun } from './StartRun.js';

/** @param {Route} route */
export function Benchmark({ params: { agent }, query }) {
  /** @type {Loaded<Question[]>} */
  const loaded = useLoad(agent, () => getAll(path`/agents/${agent}/questions`, 'questions'));
  const [ticked, setTicked] = useState(/** @type {Set<string>} */ (new Set()));
  const questions = loaded.data ?? [];
  const selected = questions.map(({ id }) => id).filter((id) => ticked.has(id));
  const text = (query.text ?? '').toLowerCase();
  const groups = groupsOf(questions).filter((group) => group.some(({ question, tags }) => question.toLowerCase().includes(text) && (!query.tag || tags?.includes(query.tag))));

  const actions = html`
    ${questions.length > 0 && html`<${Downloads} from=${path`/agents/${agent}/benchmark/export`} />`}
    <a class="button" href=${withQuery('#/draft', { agent })}>Draft from the data</a>
    <a class="button" href=${path`#/agents/${agent}/benchmark/question`}>Add a question</a>
    ${questions.length > 0 && html`<${StartRun} agent=${agent} selected=${selected} total=${questions.length} />`}`;
  return html`
    <${Page} title="Benchmark" about=${html`${loaded.data && `${counted(questions.length, 'question')} for ${agent} · `}<a href=${withQuery('#/runs', { agent })}>Its runs</a>${questions.length > 0 && html` · <a href=${path`#/agents/${agent}/benchmark/lint`}>Check it for faults</a>`}`} actions=${actions}>
      <${ImportQuestions} agent=${agent} onDone=${loaded.reload} />
      <${Async} of=${loaded}>${() => !questions.length
        ? html`<${Empty} title="No questions yet">Drop a file of them above, or add one with its right SQL.<//>`
        : html`
          <div class="row filters">
            <${Filter} name="text" label="Question has" />
            <${Filter} name="tag" label="Tag" choices=${[...new Set(questions.flatMap(({ tags }) => tags ?? []))].sort()} />
          </div>
          ${groups.length
            ? html`<${QuestionTable} agent=${agent} matching=${groups} shown=${onPage(groups, query)} ticked=${ticked} onTick=${setTicked} />`
            : html`<${Empty} title="No question matches" />`}
          <${Pager} total=${groups.length} />`}
      <//>
    <//>`;
}
