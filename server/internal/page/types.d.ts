// The parts of /api/v1/openapi.json that the page reads.

type Children = import('preact').ComponentChildren;
type Fields = Record<string, string>;
type Params = Record<string, string | number | boolean | undefined>;
type Choice = string | [value: string, label: string];
interface Loaded<T> { data?: T; error?: Error; reload(): Promise<void>; set(data: T): void }
interface TextMark { start: number; end: number; draw(part: string, isLast: boolean): Children }
interface Piece { text: string; at: number; marks: TextMark[] }
interface Route { params: Fields; query: Fields }

interface Column { name: string; type: string }
interface Rows { columns: Column[]; rows: unknown[][]; truncated?: boolean; stale_data?: string }
type Values = Record<string, unknown>;
interface Table {
  catalog: string; schema: string; name: string; rows: number; columns: Column[];
  comment?: string; column_comments?: Record<string, string>; kind?: string; measures?: string[]; problem?: string;
}
interface LoadReport {
  tables: (Table & { notes: string[] | null; replaced: boolean })[];
  skipped: { source: string; reason: string }[] | null; held?: boolean; affects?: string[];
}

type Level = 'view' | 'edit' | 'manage';
interface User { id: number; name: string; admin: boolean }
interface Grant { user: string; agent: string; level: Level }
interface Me extends User { log_in: boolean; rights: Grant[] | null; replies?: Record<string, number> }
interface Token { id: number; label: string; created_at: string }
interface Issued { name: string; token: string }
interface Session { me: Me; agents: Agent[]; reviewable: boolean; can(agent: string, level: Level): boolean; reload(): Promise<void> }

interface Agent { name: string; description?: string; kind: string; sandbox: number; production: number; updated_at: string }
type Definition = Record<string, unknown>;
interface Version { version: number; definition: Definition }
interface Checkup { catalog?: string; warnings: string[] }
interface Conflict { part: string; id?: string; mine?: unknown; theirs?: unknown }
interface Revision {
  version: number; created_at: string; author?: string; published?: boolean;
  changes: { part: string; added?: number; changed?: number; removed?: number }[];
}
interface Connection {
  command?: string[]; url?: string; genie_space?: string; openai_model?: string; mcp_tool?: string;
  request?: object; reply?: Fields;
}
interface Question {
  id: string; question: string; expected_sql?: string; expected_answer?: string; note?: string;
  ordered?: boolean; group?: string; catalog?: string; tags?: string[]; as_of?: string; digits?: number; parameters?: Values;
  expected_result?: GivenRows[]; extra_columns?: string; expect?: string; conversation?: string; unconfirmed?: boolean;
}
interface StoredQuestion { version?: number; question?: Question; phrasings: Question[] }
interface QuestionChange {
  kind: 'added' | 'changed' | 'deleted' | 'clash'; id?: string; question: string;
  fields?: { name: string; before: string; after: string }[];
}
interface Outcome {
  version: number; added: number; changed: number; deleted: number; clashes: number; changes?: QuestionChange[]; notes?: string[];
}
interface GivenRows { columns?: string[]; rows: unknown[][]; file?: string }

type Verdict = 'good' | 'bad' | 'needs_review';
interface Summary { total: number; good: number; bad: number; needs_review: number; pending: number }
interface Cause { id: string; summary: string; sql?: string; results: number[]; questions: number; alone: number; if_mended: Summary }
interface Fix { summary: string; sql: string; edits: { marks: { start: number; end: number }[] | null }[] }
interface Run {
  causes?: Cause[]; without_fix?: number;
  series: string; partial?: boolean;
  id: number; name: string; status: string; message?: string; author?: string; created_at: string; seconds: number;
  mode: string; agent?: string; stage?: string; agent_version?: number; catalog?: string; dialect?: string; rules?: string; model?: string;
  variants?: number; repeat?: number; with?: object; statistics?: Statistics; rules_edition: number;
  chosen: { digits?: number; extra_columns?: string }; parameters?: Question['parameters'];
  as_of: string; as_of_given?: boolean; ignore_case?: boolean; digits?: number;
  timing?: Timing; extra_columns?: string; benchmark_version?: number;
  kept_in?: Record<string, { agent: string; id: string }>;
  summary: Summary; notes?: string[]; tags?: (Summary & { tag: string })[];
  agreement?: { labelled: number; decided: number; agreed: number; false_goods: number; false_bads: number };
}
interface Diff {
  expected_rows: number; actual_rows: number; expected?: Rows; actual?: Rows;
  missing_columns?: string[]; extra_columns?: string[]; columns?: string[]; key?: string[];
  missing_count: number; extra_count: number; changed_count: number;
  missing?: unknown[][]; extra?: unknown[][]; extra_own?: (unknown[] | null)[];
  changed?: { expected: unknown[]; actual: unknown[]; cells: number[]; own?: unknown[] }[];
  variant?: { tables: (Rows & { name: string })[]; expected: Rows; actual: Rows };
}
interface ClaimCell { source: string; row: number; label?: string; column: string; value: string }
interface Claim {
  text: string; start: number; end: number; status: 'found' | 'derived' | 'contradicted' | 'unsupported';
  working?: string; cells?: ClaimCell[];
}
interface Criterion { text: string; verdict: Verdict; explanation: string }
interface Result extends Question {
  claims?: Claim[]; criteria?: Criterion[]; fix?: Fix;
  number: number; repeat?: number; verdict: Verdict; reason: string; explanation: string; warnings: { code: string; message: string }[];
  against?: { number: number; of: number; sql?: string }; actual_result?: GivenRows; actual_query?: string; order_asked?: string;
  actual_sql?: string; actual_answer?: string; diff?: Diff; figures?: { text: string; found: boolean }[]; confidence?: number;
  graded?: Verdict; reviewed_in?: number; answer?: Message;
  reviews?: { verdict: Verdict | 'as_graded'; comment?: string; author?: string; created_at: string; reviewed_in?: number; file?: string }[];
}
interface Mark { number: number; verdict: string; before: string; follows: number; seen: number }
interface ResultList { results: Result[]; total: number; reasons: { reason: string; count: number }[]; warnings: string[] }

interface Consistency { questions: number; consistent: number }
interface Statistics {
  interval: { low: number; high: number }; clusters: number; phrasings?: Consistency; repeats?: Consistency;
  luck?: { lucky: number; tried: number; untried: number }; extra_columns?: { count: number; if_allowed: Summary };
}
interface TokenUse { answers: number; input: number; output: number }
interface Timing { answers: number; median_seconds: number; p95_seconds: number; tokens?: TokenUse }
interface Side { number: number; verdict?: Verdict; explanation?: string; fix?: string }
interface Shift { id: string; question: string; outcome: string; before: Side; after: Side }
interface RunDiff {
  before: Run; after: Run; fixed: string[]; broken: string[]; undecided: string[]; unchanged: number;
  conclusion: string; changes: { what: string; message: string }[]; questions: Shift[];
  timing?: { before: Timing; after: Timing }; shared_before: Summary; shared_after: Summary;
}
interface HistoryStep { run: Run; shared: Summary; fixed: number; broken: number; changes: RunDiff['changes'] }
interface RunHistory {
  name: string; shared: number; steps: HistoryStep[]; left_out: { run: number; why: string }[]; earlier: number;
  questions: { id: string; question: string; verdicts: (Side | null)[]; flips: number }[];
}
interface DiffPart { question_ids: string[]; before: Summary; after: Summary; fixed: number; broken: number; undecided: number }
interface TrialOutcome extends RunDiff { made_from: DiffPart; others: DiffPart }
interface Reach { covered: number; total: number }
interface Proposed {
  dialect: string; questions: Question[]; mistakes: { id: string; sql: string }[]; tables: Reach; joins: Reach; notes: string[];
}
interface AuditProgress { stage: string; done: number; total: number }
interface WordCheck { checked: number; contradicted: number; examples: { row: number; question?: string; claim: string }[] }
interface AuditReport {
  name: string; rows: number; questions: number; queries: number; notes: string[]; draft: Question[];
  outcomes: Record<string, { count: number; share: number }>;
  causes: { outcome: string; cause: string; count: number; question?: string; sql: string }[];
  tables: { catalog: string; name: string; kind: string; count: number; queries: number }[];
  repeated: number; unsteady_count: number; undecided: number;
  words?: { logged: WordCheck; today: WordCheck; unchecked: number };
  unsteady: { question: string; count: number; answers: { sql?: string; count: number; difference?: string }[] }[];
}
interface LintFinding { id: string; question?: string; code: string; message: string }
interface LintReport { questions: number; findings: LintFinding[]; notes: LintFinding[] }

interface Citation { conversation_id?: number; message_id?: number; run_id?: number; number?: number; question: string }
interface Proposal {
  id: number; agent: string; instruction?: string; example?: { question: string; sql: string }; status: string; reason: string;
  term?: { name: string; sql: string; description?: string; synonyms?: string[] }; join?: { left: string; right: string; condition: string };
  citations: Citation[]; trial?: { before: number; after: number }; version?: number;
}
interface Insight { kind: string; title: string; count: number; words?: string; paste?: string; citations: Citation[] }
interface Advice { agent?: string; summary: string; insights: Insight[]; proposals: Proposal[]; notes: string[] }

interface ChartPlan { type: 'bar' | 'line' | 'scatter'; x: number; y: number[]; label?: number }
interface Finding { question?: string; sql?: string; table?: Rows; chart?: ChartPlan; error?: string }
interface Step { kind: string; input?: string; output?: string; error?: string; seconds: number }
interface Remark { id: number; kind: 'comment' | 'request' | 'confirm' | 'correct'; user?: string; text?: string; sql?: string; created_at: string }
interface Entry {
  id: number; conversation_id: number; agent: string; stage: string; mode: string; question: string; status: string; created_at: string;
  text?: string; user?: string; user_id?: number; private?: boolean; outdated?: boolean;
  rating?: 'yes' | 'fix'; problem?: string; remark?: string; review?: 'open' | 'confirmed' | 'corrected';
  unread?: boolean; replied?: boolean; contradicts_rows?: boolean;
}
interface Message extends Entry, Omit<Finding, 'question'> {
  version: number; replaces?: number; refreshed_at?: string; best_sql?: string; claims?: Claim[];
  tokens?: { input: number; output: number };
  queries?: Finding[]; steps: Step[]; comments: Remark[]; seconds: number;
}
interface Conversation { id: number; agent: string; title: string; user?: string; reviewable: boolean; total: number; created_at: string }
interface Thread extends Conversation { messages: Message[] }
interface Period { since: string; messages: number; active_users: number; yes: number; fix: number; reviews: number }
interface Usage { weeks: Period[]; days: Period[]; open_reviews: number; time_zone: string }

interface Series { label: string; data: (number | null | { x: number; y: number })[]; colour?: string }
