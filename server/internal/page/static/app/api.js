import { withQuery } from './address.js';

export const root = 'api/v1';

export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {string[]} [options] The fields that it is about. */
  constructor(code, message, options = []) {
    super(message);
    this.code = code;
    this.options = options;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or what is sent as JSON.
 * @param {Fields} [headers]
 */
export async function send(method, path, body, headers) {
  const file = body instanceof File;
  const response = await fetch(root + path, {
    method,
    body: file ? body : JSON.stringify(body),
    headers: { 'Content-Type': file ? 'application/octet-stream' : 'application/json', ...headers },
  }).catch(() => {
    throw new Refusal('unavailable', file
      ? 'The file did not arrive: it may be larger than the server takes, or the server is down.'
      : 'The server does not answer. Is it still running?');
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  if (response.status === 401 && path !== '/me' && !headers) dispatchEvent(new Event('logged-out'));
  throw new Refusal(error?.code ?? 'internal', error?.message ?? `The server answered ${response.status}.`, error?.options);
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
async function call(method, path, body) {
  const response = await send(method, path, body);
  return response.status === 204 ? undefined : response.json();
}

/** @param {string} path */
export const get = (path) => call('GET', path);
/** @param {string} path @param {object} [body] */
export const post = (path, body) => call('POST', path, body);
/** @param {string} path @param {object} body */
export const put = (path, body) => call('PUT', path, body);
/** @param {string} path */
export const remove = (path) => call('DELETE', path);
/** @param {string} path @param {File} file @param {Params} params */
export const upload = (path, file, params) => post(withQuery(path, { ...params, filename: file.name }), file);
/** @param {string} token */
export const logIn = (token) => send('POST', '/session', undefined, { Authorization: `Bearer ${encodeURIComponent(token.trim())}` });

/** A file as a field of a JSON request. @param {File} file @returns {Promise<{filename: string, content: string}>} */
export const inline = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve({ filename: file.name, content: String(reader.result).split(';base64,')[1] ?? '' });
  reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it has changed, choose it again.`));
  reader.readAsDataURL(file);
});

/**
 * Reads every page of a list.
 * @param {string} path
 * @param {string} field The field of the reply that holds the list.
 * @param {Params} [params]
 * @returns {Promise<any[]>}
 */
export async function getAll(path, field, params) {
  const all = [];
  for (;;) {
    const page = await get(withQuery(path, { ...params, limit: 1000, offset: all.length }));
    all.push(...page[field]);
    if (all.length >= page.total || !page[field].length) return all;
  }
}

/** Saves a reply as a file, and returns what the server had to cut or change. @param {Response} response */
export async function save(response) {
  const link = document.createElement('a');
  link.download = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? 'download';
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return response.headers.get('Assay-Notes');
}
