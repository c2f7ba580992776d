import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { here, vary } from '../address.js';
import { html } from '../html.js';
import { Field } from './Field.js';

/**
 * A field whose value is a parameter of the address.
 * @param {{name: string, label: string, choices?: Choice[], type?: string}} props
 */
export function Filter({ name, label, choices, type = 'search' }) {
  const inAddress = here().query[name] ?? '';
  const [value, setValue] = useState(inAddress);
  const last = useRef({ sent: inAddress, timer: 0 }).current;
  // The address lags behind the keys, so it is followed only when something else has changed it, such as a link.
  useLayoutEffect(() => {
    if (inAddress === last.sent) return;
    clearTimeout(last.timer);
    last.sent = inAddress;
    setValue(inAddress);
  }, [inAddress]);
  useEffect(() => () => clearTimeout(last.timer), []);
  /** @param {string} typed */
  function change(typed) {
    const { base } = here();
    setValue(typed);
    clearTimeout(last.timer);
    last.timer = window.setTimeout(() => {
      last.sent = typed;
      if (here().base === base) vary({ [name]: typed });
    }, choices ? 0 : 250);
  }
  const unlisted = value && !choices?.some((choice) => value === (typeof choice === 'string' ? choice : choice[0]));
  const kind = choices ? { choices: [['', 'All'], ...choices, ...(unlisted ? [value] : [])] } : { type };
  return html`<${Field} label=${label} value=${value} onValue=${change} ...${kind} />`;
}
