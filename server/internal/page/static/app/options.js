// The server names an option as --date-order and a command as assay load. Here they get the page's own words.

/** The label of each option's control, by the API's name for it. @type {Fields} */
const labels = {
  agent: 'Answers from', agent_model: 'The agent’s model', answers: 'File of answers', as_of: 'As of', catalog: 'Catalog',
  critic_prompt: 'Prompt for the judge', date_order: 'Date order', decimal: 'Decimal mark', dialect: 'Dialect', digits: 'Digits',
  draft_size: 'Questions to draft', encoding: 'Encoding', extra_columns: 'Extra columns', header_row: 'Header row',
  ignore_case: 'Ignore case', keep_footer: 'Keep the footer', mode: 'Mode', name: 'Name', no_header: 'No header',
  question_column: 'Column of the questions', repeat: 'Times to ask each question', schema: 'Schema', separator: 'Separator',
  skip_rows: 'Skip rows', sql_column: 'Column of the SQL', table: 'Table', text: 'Columns to keep as text',
  variants: 'Lucky passes', accept_parts: 'Accept the parts', allow_empty: 'Allow an empty table',
  drop_footer: 'Drop the footer', rules: 'Rules', stage: 'Stage', answer_column: 'Column of the answers', skip_fixes: 'Skip fixes',
};

/** Whoever starts the server sets these, so the page has no control for them. */
const ofServer = /^(max_\w+|timeout|ask_timeout|keep_previews|time_zone|model|dir|addr)$/;

/** @type {Record<string, [value: string, label: string][]>} */
export const choices = {
  date_order: [['dmy', 'Day first'], ['mdy', 'Month first'], ['ymd', 'Year first']],
  decimal: [['point', 'Point'], ['comma', 'Comma']],
  mode: [['chat', 'Chat'], ['agent', 'Agent']],
  encoding: [
    ['windows-1252', 'Western (Windows-1252)'], ['windows-1250', 'Central European (Windows-1250)'],
    ['windows-1251', 'Cyrillic (Windows-1251)'], ['shift_jis', 'Japanese (Shift JIS)'], ['gbk', 'Chinese (GBK)'],
    ['utf-16le', 'UTF-16 LE'], ['utf-16be', 'UTF-16 BE'],
  ],
};

/** Where the page does what a command does. @type {[RegExp, string][]} */
const places = [
  [/assay (load|tables|view list)\b/g, 'the Data page'],
  [/assay view add( FILE\.yaml --name \S*[^\s.])?/g, '“Add a view” on the Data page'],
  [/assay delete table \S+/g, '“Delete table” on its page'],
  [/assay runs\b/g, 'the Runs page'],
  [/assay show \d+/g, 'its page'],
  [/assay resume \d+/g, '“Resume”'],
  [/assay cancel \d+/g, '“Cancel run”'],
  [/assay regrade \d+/g, '“Grade these answers again”'],
  [/set ordered: false/g, 'set “Order of the rows: Does not count”'],
  [/assay diff\b/g, '“Compare with another run”'],
  [/assay calibrate\b/g, '“Calibrate the judge”'],
  [/assay agent list shows them, and assay agent import adds one/g, 'the Agents page shows them'],
  [/assay agent publish [^\s,]+/g, '“Publish” under Context'],
  [/assay user (list shows them, and assay user )?add\b/g, 'the Users page'],
  [/assay user (show|token) \S+/g, 'the user’s page'],
  [/: assay ask and assay show give their numbers/g, ''],
];

const values = Object.values(choices).flat().map(([value]) => value).join('|');
const option = new RegExp(
  String.raw`(?<![\w-])(?:(give|pass|add) )?--([a-z]+(?:-[a-z]+)*)(?: (${values}|\d+(?:-\d+)*)\b)?`, 'g');

/** @param {string} written @param {string | undefined} verb @param {string} flag @param {string | undefined} value */
function wordOption(written, verb, flag, value) {
  const name = flag.replaceAll('-', '_');
  if (ofServer.test(name)) return `${verb ? 'set ' : ''}the server’s ${flag} setting${value ? ` ${value}` : ''}`;
  if (!Object.hasOwn(labels, name)) return written;
  const shown = choices[name]?.find(([choice]) => choice === value)?.[1] ?? value;
  return `${verb ? 'set ' : ''}“${labels[name]}${shown ? `: ${shown}` : ''}”`;
}

/** Words a field of a request that has the wrong form. @param {string} _ @param {string} name @param {string} fault */
function wordField(_, name, fault) {
  const label = Object.hasOwn(labels, name) ? labels[name] : name.replaceAll('_', ' ');
  const plain = fault
    .replace(/^(invalid|expected) integer/, 'takes whole numbers only')
    .replace(/^expected number >= /, 'must be at least ')
    .replace(/^expected number <= /, 'must be at most ')
    .replace(/^expected length >= 1$/, 'must be filled in')
    .replace(/^expected length <= (\d+)/, 'can have at most $1 characters')
    .replace(/^expected array length <= (\d+)/, 'can have at most $1 items');
  return `“${label}”${plain === fault ? ':' : ''} ${plain}`;
}

/** @param {string} text @param {string[]} [about] */
const wordUnquoted = (text, about) => places
  .reduce((worded, [command, place]) => worded.replace(command, place), text)
  .replace(option, (written, verb, flag, value) => (about && !about.includes(flag.replaceAll('-', '_'))
    ? written : wordOption(written, verb, flag, value)))
  .replace(/(?<=^|; )(?:query|body)\.(\w+)(?:\[\d+\])?: ([^;]*)/g, wordField);

/**
 * A message of the server in the page's words. What it quotes is a user's text, and stays as it is.
 * @param {string} message
 * @param {string[]} [about] The options that an error carries. Anything else in it only looks like one.
 */
export const worded = (message, about) => message
  .split(/("(?:[^"\\]|\\.)*")/)
  .map((part, i) => (i % 2 ? part : wordUnquoted(part, about)))
  .join('');
