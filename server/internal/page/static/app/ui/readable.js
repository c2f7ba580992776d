// How a cell is written for the eye. Its title and every download have it exactly.
import { textOf } from './cells.js';

/** @typedef {(cell: unknown) => string} Writer */

const [mostDecimals, sampledRows] = [4, 2000];

/** @param {Intl.NumberFormatOptions} options */
const numbers = (options) => new Intl.NumberFormat('en', options);

/** @param {number} decimals */
const fixed = (decimals) => numbers({ minimumFractionDigits: decimals, maximumFractionDigits: decimals });

const significant = numbers({ maximumSignificantDigits: mostDecimals });

/** All get as many decimals as the one that needs most, once the noise of binary fractions is gone. @param {unknown[]} cells */
function ofFloats(cells) {
  const values = cells.filter((cell) => typeof cell === 'number');
  /** @param {number} value */
  const needed = (value) => value.toFixed(mostDecimals).replace(/0+$/, '').split('.')[1]?.length ?? 0;
  const decimals = Math.max(0, ...values.map(needed));
  const format = fixed(decimals);
  /** @type {Writer} */
  return (cell) => {
    if (typeof cell !== 'number' || Math.abs(cell) >= 1e15) return textOf(cell);
    if (cell !== 0 && Math.abs(cell) < 0.01) return Math.abs(cell) < 1e-6 ? cell.toExponential(3) : significant.format(cell);
    if (needed(cell) > decimals) return fixed(needed(cell)).format(cell);
    return decimals === 0 && Math.abs(cell) < 10_000 ? cell.toFixed(0) : format.format(cell); // it may be a year
  };
}

/** A decimal comes as text, and keeps all its digits. One without a fraction may be an id. @type {Writer} */
const decimal = (cell) => textOf(cell).replace(/^-?\d+(?=\.\d+$)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

/**
 * A column with only midnights shows days, and one that is cut to months shows those.
 * @param {unknown[]} cells @param {string} name
 */
function ofTimes(cells, name) {
  const midnight = /^\d{4}-\d\d-\d\dT00:00:00([+-]\d\d:\d\d)?$/;
  const times = cells.filter((cell) => cell !== null).map(textOf);
  const days = times.every((time) => midnight.test(time));
  const months = days && times.every((time) => time.includes('-01T')) && (new Set(times).size > 1 || /month/i.test(name));
  /** @type {Writer} */
  return (cell) => {
    const text = textOf(cell);
    if (!days || !midnight.test(text)) return text.replace(/(?<=^\d{4}-\d\d-\d\d)T/, ' ');
    return text.slice(0, months && text.includes('-01T') ? '2026-01'.length : '2026-01-31'.length);
  };
}

/**
 * A writer for each column. Whole numbers stay as they are, as they may be years or ids.
 * @param {Rows} table @returns {Writer[]}
 */
export function writersOf({ columns, rows }) {
  const sample = rows.slice(0, sampledRows);
  return columns.map(({ name, type }, c) => {
    if (type === 'DOUBLE' || type === 'FLOAT') return ofFloats(sample.map((row) => row[c]));
    if (/^TIMESTAMP[\w ]*$/.test(type)) return ofTimes(sample.map((row) => row[c]), name);
    return /^DECIMAL\([\d, ]+\)$/.test(type) ? decimal : textOf;
  });
}

/**
 * Writes a cell so that it can be told from the one that it differs from.
 * @param {unknown} cell @param {unknown} other @param {Writer} write
 */
export function contrasted(cell, other, write) {
  const [lead, visible] = [12, 36];
  const same = write(cell) === write(other);
  const [own, theirs] = [cell, other].map((value) => [...(same ? textOf : write)(value)]);
  const differs = own.findIndex((letter, i) => letter !== theirs[i]);
  const shared = differs < 0 ? own.length : differs;
  return shared < visible ? own.join('') : `…${own.slice(shared - lead).join('')}`;
}
