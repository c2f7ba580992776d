// What a view keeps for as long as the browser's tab is open, so that leaving or reloading it loses nothing.

/** @param {Me} me @param {string} name */
const keyOf = (me, name) => `${me.id}:${name}`;

/** @param {Me} me @param {string} name @returns {any} */
export function recall(me, name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(me, name)) ?? 'null');
  } catch {
    return null; // the browser allows no storage
  }
}

/** @param {Me} me @param {string} name @param {unknown} value */
export function remember(me, name, value) {
  try {
    sessionStorage.setItem(keyOf(me, name), JSON.stringify(value));
  } catch {
    // Without storage the view works as before, until it is left.
  }
}
