// How one text differs from another.

/**
 * The one replacement that turns a text into another. It leaves their common start and end alone.
 * @param {string} old
 * @param {string} wanted
 */
export function replacement(old, wanted) {
  const shorter = Math.min(old.length, wanted.length);
  let start = 0;
  while (start < shorter && old[start] === wanted[start]) start += 1;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === wanted.at(-1 - end)) {
    end += 1;
  }
  const insert = wanted.slice(start, wanted.length - end);
  return { from: start, to: old.length - end, insert };
}
