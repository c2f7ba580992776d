import { html } from '../html.js';
import { Facts } from '../ui/Facts.js';

/** @param {Connection} connection */
function kindOf({ command, genie_space, openai_model, mcp_tool }) {
  if (mcp_tool) return `The MCP tool ${mcp_tool}`;
  if (openai_model) return `Chat completions of ${openai_model}`;
  if (genie_space) return `The Genie space ${genie_space}`;
  return command ? 'A command' : 'An HTTP endpoint';
}

/** How an agent outside assay is reached. Only the command line can change that. @param {{connection: Connection}} props */
export function Connection({ connection }) {
  const { command, url, request, reply } = connection;
  const facts = {
    'Reached as': kindOf(connection),
    Command: command && html`<code>${command.join(' ')}</code>`,
    Address: url,
    Request: request && html`<code>${JSON.stringify(request)}</code>`,
    Reply: reply && Object.entries(reply).map(([field, place]) => `${field} from ${place}`).join(', '),
  };
  return html`
    <section class="card stack tight">
      <h2>Connection</h2>
      <${Facts} facts=${facts} />
      <p class="small muted">
        This agent answers from outside assay, so the instructions and examples here do not reach it.
        To change its connection, edit its file and import that again.
      </p>
    </section>`;
}
