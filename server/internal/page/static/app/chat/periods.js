// Puts periods that a query gave as text, such as "Mar 2025" or "2025-Q1", in the order of time.

const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const weekdays = 'mon tue wed thu fri sat sun'.split(' ');

/**
 * The numbers by which a period sorts, the year first, or none if its order is unclear.
 * @param {string} text
 * @returns {number[]}
 */
function placeOf(text) {
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const names = text.toLowerCase().match(/\p{L}{3,}/gu)?.map((word) => word.slice(0, 3)) ?? [];
  const month = months.findIndex((name) => names.includes(name));
  const weekday = weekdays.findIndex((name) => names.includes(name));
  const years = numbers.filter((n) => n > 999);
  const rest = numbers.filter((n) => n <= 999);
  if (month >= 0) return years.length || !rest.length ? [...years, month, ...rest] : [];
  if (weekday >= 0 && !numbers.length) return [weekday];
  if (numbers[0] > 999 || numbers.length === 1) return numbers;
  // 03/2025 is clear, but 03/04/2025 is March to some and April to others.
  return years.length === 1 && rest.length === 1 ? [...years, ...rest] : [];
}

/** @param {number[]} a @param {number[]} b */
const compare = (a, b) => a.map((n, i) => n - b[i]).find(Boolean) ?? 0;

/**
 * Returns the rows in the order of time, or null if some period is unclear.
 * @template T @param {T[]} rows @param {(row: T) => string} periodOf
 */
export function inTimeOrder(rows, periodOf) {
  const placed = rows.map((row) => ({ row, place: placeOf(periodOf(row)) }));
  if (placed.some(({ place }) => !place.length || place.length !== placed[0].place.length)) return null;
  // Bare names that go once around, as from February to January, follow a year of the query's own.
  const falls = placed.filter(({ place }, i) => compare(placed.at(i - 1)?.place ?? place, place) > 0).length;
  if (falls === 1 && rows.length > 2 && rows.every((row) => !/\d/.test(periodOf(row)))) return rows;
  return placed.sort((a, b) => compare(a.place, b.place)).map(({ row }) => row);
}
