import { UnavailableError } from '../../platform/errors.js';

/** A page of a list or table whose objects are still the API server's bytes: parsing would round integers above 2^53. */
export interface RawList {
  /** All of its fields but the objects. */
  head: { metadata?: { resourceVersion?: string; continue?: string } };
  field: string;
  /** With commas between them. */
  objects: Buffer;
  count: number;
}

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN, CLOSE] = Buffer.from('"\\[]{}');
const BEFORE_OBJECTS = /"(items|rows)"\s*:\s*$/;

export function splitList(bytes: Buffer): RawList {
  const array = { start: 0, end: 0, count: 0 };
  for (let at = 0, depth = 0; at < bytes.length && !array.end; at += 1) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at += 1; at < bytes.length && bytes[at] !== QUOTE; at += 1) if (bytes[at] === BACKSLASH) at += 1;
    } else if (byte === OPEN || byte === OPEN_ARRAY) {
      depth += 1;
      if (array.start && depth === 3) array.count += 1;
      if (depth === 2 && BEFORE_OBJECTS.test(bytes.toString('latin1', Math.max(0, at - 16), at))) array.start = at + 1;
    } else if (byte === CLOSE || byte === CLOSE_ARRAY) {
      depth -= 1;
      if (array.start && depth === 1) array.end = at;
    }
  }
  try {
    const rest = bytes.toString('utf8', 0, array.start) + bytes.toString('utf8', array.end);
    const { items: _items, rows, ...head } = JSON.parse(rest) as Record<string, unknown>;
    const objects = bytes.subarray(array.start, array.end);
    return { head, field: rows === undefined ? 'items' : 'rows', objects, count: array.count };
  } catch {
    throw new UnavailableError("The API server's list was cut short.");
  }
}
