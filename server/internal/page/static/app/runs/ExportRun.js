import { useState } from 'preact/hooks';
import { html } from '../html.js';
import { closeDialog, Dialog } from '../ui/Dialog.js';
import { Downloads } from '../ui/Downloads.js';

const forms = [
  ['html', 'One page to send: the score, and each failure with its queries and rows.'],
  ['md', 'A summary that is short enough for a pull request.'],
  ['json', 'The whole run, which CI can take as its --baseline.'],
];

/** The forms of a run that are not spreadsheets. @param {{run: Run}} props */
export function ExportRun({ run }) {
  const [open, setOpen] = useState(false);
  /** @param {{target: Element}} event */
  const close = (event) => closeDialog(event.target);
  return html`
    <button type="button" aria-haspopup="dialog" onClick=${() => setOpen(true)}>↓ Report</button>
    ${open && html`
      <${Dialog} title="Download a report" onClose=${() => setOpen(false)}>
        <table class="list middle">
          <tbody>
            ${forms.map(([format, purpose]) => html`
              <tr>
                <td>${purpose}</td>
                <td class="fit"><${Downloads} from="/runs/${run.id}/export" formats=${[format]} /></td>
              </tr>`)}
          </tbody>
        </table>
        <p class="small muted">Each can hold values from your data.</p>
        <div class="row end"><button type="button" onClick=${close}>Close</button></div>
      <//>`}`;
}
