import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/**
 * How far a client has got in each of a set of namespaces. Their watches don't keep step, so no one number says that.
 * To clients it is a resourceVersion, which they treat as opaque: LEAST.DIGEST, and then how far each is past LEAST.
 */
export interface Position {
  /** Of the namespaces' names. A client whose set has changed has to list again. */
  digest: string;
  /** In the order of the namespaces. Those that are left out are at `least`. */
  ahead: bigint[];
  least: bigint;
}

export const digestOf = (keys: string[]): string =>
  createHash('sha256').update(keys.toSorted().join()).digest('hex').slice(0, 12);

export function positionOf(versions: Map<string, bigint>): Position {
  const keys = [...versions.keys()].sort();
  const all = keys.map((key) => versions.get(key) ?? 0n);
  const least = all.reduce((a, b) => (a < b ? a : b), all[0] ?? 0n);
  return { digest: digestOf(keys), least, ahead: all.map((version) => version - least) };
}

export const versionsIn = ({ least, ahead }: Position, keys: string[]): Map<string, bigint> =>
  new Map(keys.toSorted().map((key, index) => [key, least + (ahead[index] ?? 0n)]));

export const formatVersion = ({ least, digest, ahead }: Position): string =>
  [least, digest, ...(ahead.some(Boolean) ? ahead : [])].join('.');

export function parseVersion(text: string): Position | undefined {
  if (!/^\d{1,20}\.[0-9a-f]{12}(\.\d{1,20})*$/.test(text)) return undefined;
  const [least = '', digest = '', ...ahead] = text.split('.');
  return { least: BigInt(least), digest, ahead: ahead.map(BigInt) };
}

/** A watch, as far as it has been sent. */
export interface Sent {
  /** The resourceVersion of the last event's object. */
  last?: string;
  position(): Position | undefined;
}

/**
 * A client that takes no bookmarks goes on from the version of the last object that it saw. That is enough only
 * where its earlier watch is remembered. Anywhere else it is told to list again.
 */
export class Positions {
  readonly #open = new Map<string, Set<Sent>>();
  readonly #ended = new LRUCache<string, Position>({ max: 10_000, ttl: 60_000 });

  /** `key` stands for the user and what is watched. */
  remember(key: string, sent: Sent, signal: AbortSignal): void {
    const open = this.#open.get(key) ?? new Set();
    this.#open.set(key, open.add(sent));
    signal.addEventListener('abort', () => {
      const position = sent.last === undefined ? undefined : this.find(key, sent.last);
      this.#ended.set(`${sent.last} ${key}`, position);
      open.delete(sent);
      if (open.size === 0) this.#open.delete(key);
    });
  }

  /** Nothing, unless all of the watches that got as far as this event agree. */
  find(key: string, last: string): Position | undefined {
    const open = [...(this.#open.get(key) ?? [])].filter((sent) => sent.last === last).map((sent) => sent.position());
    const ended = this.#ended.get(`${last} ${key}`);
    const all = ended ? [...open, ended] : open;
    return new Set(all.map((position) => position && formatVersion(position))).size === 1 ? all[0] : undefined;
  }
}
