import { AgentList } from '../agents/AgentList.js';
import { Changes } from '../agents/Changes.js';
import { Context } from '../agents/Context.js';
import { Rights } from '../agents/Rights.js';
import { Versions } from '../agents/Versions.js';
import { Assistant } from '../assistant/Assistant.js';
import { Causes } from '../assistant/Causes.js';
import { Audit } from '../audit/Audit.js';
import { Benchmark } from '../benchmark/Benchmark.js';
import { Confirm } from '../benchmark/Confirm.js';
import { DraftPage } from '../benchmark/DraftPage.js';
import { Lint } from '../benchmark/Lint.js';
import { QuestionPage } from '../benchmark/QuestionPage.js';
import { Chat } from '../chat/Chat.js';
import { MyReviews } from '../chat/MyReviews.js';
import { Console } from '../data/Console.js';
import { TableList } from '../data/TableList.js';
import { TablePage } from '../data/TablePage.js';
import { Monitor } from '../monitor/Monitor.js';
import { ThreadPage } from '../monitor/ThreadPage.js';
import { Compare } from '../runs/Compare.js';
import { HistoryPage } from '../runs/HistoryPage.js';
import { Queue } from '../runs/Queue.js';
import { ResultPage } from '../runs/ResultPage.js';
import { RunList } from '../runs/RunList.js';
import { RunPage } from '../runs/RunPage.js';
import { Tokens } from '../users/Tokens.js';
import { UserList } from '../users/UserList.js';
import { Home } from './Home.js';
import { NotFound } from './NotFound.js';

/** Each view's address, and the right on its agent that it takes. @type {[string, (route: Route) => Children, Level?][]} */
const routes = [
  ['/', Home],
  ['/runs', RunList],
  ['/runs/history', HistoryPage],
  ['/runs/:run', RunPage],
  ['/runs/:run/results/:number', ResultPage],
  ['/runs/:run/review', Queue],
  ['/runs/:run/compare', Compare],
  ['/runs/:run/causes', Causes],
  ['/audit', Audit],
  ['/draft', DraftPage],
  ['/data', TableList],
  ['/data/table', TablePage],
  ['/sql', Console],
  ['/reviews', MyReviews],
  ['/agents', AgentList],
  ['/agents/:agent/chat', Chat, 'view'],
  ['/agents/:agent/chat/:conversation', Chat, 'view'],
  ['/agents/:agent/benchmark', Benchmark, 'edit'],
  ['/agents/:agent/benchmark/question', QuestionPage, 'edit'],
  ['/agents/:agent/benchmark/lint', Lint, 'edit'],
  ['/agents/:agent/benchmark/confirm', Confirm, 'edit'],
  ['/agents/:agent/assistant', Assistant, 'edit'],
  ['/agents/:agent/monitor', Monitor, 'manage'],
  ['/agents/:agent/monitor/:conversation', ThreadPage, 'manage'],
  ['/agents/:agent/context', Context, 'edit'],
  ['/agents/:agent/context/changes', Changes, 'edit'],
  ['/agents/:agent/context/history', Versions, 'edit'],
  ['/agents/:agent/context/rights', Rights, 'manage'],
  ['/users', UserList],
  ['/users/:user', Tokens],
];

/** Unlike decodeURIComponent, it takes a stray %. @param {string} part */
const unescaped = (part) => new URLSearchParams(`_=${part.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? '';

/** @param {string} base @param {Session} session @returns {{View: (route: Route) => Children, params: Fields}} */
export function match(base, session) {
  for (const [pattern, View, level] of routes) {
    const found = new RegExp(`^#${pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)')}/?$`).exec(base);
    if (!found) continue;
    const params = Object.fromEntries(Object.entries(found.groups ?? {}).map(([name, part]) => [name, unescaped(part)]));
    if (!level) return { View, params };
    const agent = session.agents.find(({ name }) => name.toLowerCase() === params.agent.toLowerCase())?.name;
    if (agent && session.can(agent, level)) return { View, params: { ...params, agent } };
  }
  return { View: NotFound, params: {} };
}
