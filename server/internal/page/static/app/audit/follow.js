import { withQuery } from '../address.js';
import { Refusal, send } from '../api.js';

/**
 * Sends a log, and returns its audit once that has ended. An EventSource cannot post a file, so the events are read here.
 * @param {File} file
 * @param {Fields} settings
 * @param {(progress: AuditProgress) => void} onProgress
 * @param {() => boolean} isWanted Once it is not, the connection is closed, which stops the audit.
 * @returns {Promise<AuditReport | undefined>}
 */
export async function followAudit(file, settings, onProgress, isWanted) {
  const response = await send('POST', withQuery('/audit/events', { ...settings, filename: file.name }), file);
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  let report;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (!isWanted()) return void reader.cancel();
    const events = (unread + part.value).split('\n\n');
    unread = events.pop() ?? '';
    for (const event of events) {
      const [name, text] = event.split('\n').map((line) => line.slice(line.indexOf(' ') + 1));
      const data = JSON.parse(text);
      if (name === 'failure') throw new Refusal(data.error.code, data.error.message, data.error.options);
      if (name === 'report') report = data;
      else onProgress(data);
    }
  }
  if (!report) throw new Refusal('unavailable', 'The server stopped before the audit ended.');
  return report;
}
