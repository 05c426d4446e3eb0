import type { IncomingMessage } from 'node:http';
import { readLines } from '../../platform/kube/body.js';
import type { Exchange } from './exchange.js';
import { isTrue } from './request-info.js';
import { followCredential, followRights } from './revocation.js';
import { refusal, statusOf } from './status.js';
import { formatOf, listable, sortedKeys, type Union } from './union.js';
import { digestOf, formatVersion, parseVersion, positionOf, versionsIn, type Position, type Sent } from './versions.js';

const DEFAULT_SECONDS = 1800;
const LONGEST_SECONDS = 3600;
const BOOKMARK_AFTER_MS = 1000;
const INITIAL_EVENTS_END = 'k8s.io/initial-events-end';
/** For a client that takes nothing of what waits for it. */
const STALLED_MS = 30_000;

interface WatchEvent {
  type: string;
  object: { metadata?: { resourceVersion?: string; annotations?: Record<string, string> } };
}

interface Part {
  /** Unknown while the objects that exist are being sent, which come in no order. */
  version?: bigint;
  /** False where the caller may list and not watch. */
  watched: boolean;
  awaitsInitialEnd: boolean;
}

const expired = (why: string): Error => refusal(410, `too old resource version: ${why}; list again`);

/** One watch for each of a union's namespaces, whose events are passed on unchanged. */
class UnionWatch implements Sent {
  last?: string;
  readonly #parts = new Map<string, Part>();
  readonly #seconds: number;
  readonly #bookmarks: boolean;
  #sendsInitial: boolean;
  #bookmarkTimer?: NodeJS.Timeout;
  #draining?: Promise<void>;
  #over = false;

  constructor(
    private readonly exchange: Exchange,
    private readonly union: Union,
  ) {
    const { query } = exchange;
    this.#seconds = Math.min(
      Math.max(0, Math.trunc(Number(query.get('timeoutSeconds')))) || DEFAULT_SECONDS,
      LONGEST_SECONDS,
    );
    this.#bookmarks = isTrue(query.get('allowWatchBookmarks'));
    this.#sendsInitial = isTrue(query.get('sendInitialEvents'));
  }

  position(): Position | undefined {
    const known = [...this.#parts].flatMap(([key, { version }]) =>
      version === undefined ? [] : [[key, version] as const],
    );
    return known.length === this.#parts.size ? positionOf(new Map(known)) : undefined;
  }

  #begin(): void {
    const { response } = this.exchange;
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
  }

  #send(line: string): void {
    const { response } = this.exchange;
    if (this.#over || response.write(`${line}\n`)) return;
    this.#draining ??= new Promise((resolve) => {
      const stalled = setTimeout(() => response.destroy(), STALLED_MS);
      const done = (): void => {
        clearTimeout(stalled);
        response.off('drain', done).off('close', done);
        this.#draining = undefined;
        resolve();
      };
      response.on('drain', done).on('close', done);
    });
  }

  #bookmark(annotations?: Record<string, string>): void {
    const position = this.position();
    if (!this.#bookmarks || this.#sendsInitial || !position) return;
    const { as } = formatOf(this.exchange);
    const { kind, apiVersion } = as ? { kind: as, apiVersion: 'meta.k8s.io/v1' } : this.union.resource;
    const metadata = { resourceVersion: formatVersion(position), annotations };
    this.#send(JSON.stringify({ type: 'BOOKMARK', object: { kind, apiVersion, metadata } }));
  }

  #endInitialEvents(): void {
    if (!this.#sendsInitial || [...this.#parts.values()].some(({ awaitsInitialEnd }) => awaitsInitialEnd)) return;
    this.#sendsInitial = false;
    this.#bookmark({ [INITIAL_EVENTS_END]: 'true' });
  }

  /** Without an error, the client is told where to go on. */
  #end(error?: unknown): void {
    if (this.#over) return;
    this.#begin();
    if (error) this.#send(JSON.stringify({ type: 'ERROR', object: statusOf(error) }));
    else this.#bookmark();
    this.#over = true;
    this.exchange.response.end();
  }

  #see(part: Part, line: string): void {
    if (this.#over) return;
    const { type, object } = JSON.parse(line) as WatchEvent;
    const { resourceVersion = '', annotations } = object.metadata ?? {};
    if (type === 'ERROR') {
      this.#send(line);
      this.#over = true;
      return void this.exchange.response.end();
    }
    if (type !== 'ADDED' || part.version !== undefined)
      part.version = /^\d+$/.test(resourceVersion) ? BigInt(resourceVersion) : undefined;
    if (type !== 'BOOKMARK') {
      this.last = resourceVersion;
      this.#send(line);
    } else if (annotations?.[INITIAL_EVENTS_END]) {
      part.awaitsInitialEnd = false;
      this.#endInitialEvents();
    }
    if (this.#bookmarks && !this.#bookmarkTimer)
      this.#bookmarkTimer = setTimeout(() => {
        this.#bookmarkTimer = undefined;
        this.#bookmark();
      }, BOOKMARK_AFTER_MS).unref();
  }

  async #read(part: Part, upstream: IncomingMessage): Promise<void> {
    try {
      for await (const line of readLines(upstream)) {
        while (this.#draining) await this.#draining;
        this.#see(part, line);
      }
    } catch {
      // The client goes on from the bookmark, as after any other end.
    }
    this.#end();
  }

  /** Opens the watch of one namespace, and gives the function that starts reading it. */
  async #open(key: string, version?: bigint): Promise<() => void> {
    const initial = this.#sendsInitial && { sendInitialEvents: 'true', resourceVersionMatch: 'NotOlderThan' };
    // Without a version it starts from the API server's cache, and takes no bookmarks: anything newer needs progress
    // notices, which an older etcd lacks.
    const isPlaced = version !== undefined || this.#sendsInitial;
    const [allowWatchBookmarks, resourceVersion] = [String(isPlaced), isPlaced ? version?.toString() : '0'];
    const query = { watch: 'true', allowWatchBookmarks, timeoutSeconds: String(this.#seconds), ...initial };
    const upstream = await this.union.open(key, { ...query, resourceVersion });
    const part = {
      version: upstream ? version : (version ?? 0n),
      watched: Boolean(upstream),
      awaitsInitialEnd: Boolean(upstream && initial),
    };
    this.#parts.set(key, part);
    return () => void (upstream && this.#read(part, upstream));
  }

  /** A namespace that is gained is added, with what it holds. One that is lost has objects that only a new list takes away. */
  async #check(changed: Set<string> | undefined): Promise<void> {
    const { union, exchange } = this;
    const lose = (): void => this.#end(expired('what you may see has changed'));
    const keys = new Set(union.keys());
    if ([...this.#parts.keys()].some((key) => !keys.has(key))) return lose();
    const checkOne = async (key: string): Promise<void> => {
      const part = this.#parts.get(key);
      const [lists, watches] = await Promise.all([union.may(key, 'list'), part && union.may(key, 'watch')]);
      if (part && !(lists && watches === part.watched)) lose();
      if (part || !lists) return;
      exchange.limits.hold('upstreams', exchange.signal);
      (await this.#open(key))();
    };
    const due = [...keys].filter((key) => !changed || changed.has(key) || !this.#parts.has(key));
    await Promise.all(due.map(checkOne)).catch((error: unknown) => this.#end(error));
  }

  async #start(from: Position | undefined): Promise<boolean> {
    const { exchange, union } = this;
    const candidates = sortedKeys(union);
    const keys = await listable(union, candidates);
    if (from && from.digest !== digestOf(keys)) {
      this.#end(expired('what you may see has changed'));
      return true;
    }
    exchange.limits.hold('upstreams', exchange.signal, keys.length);
    const versions = from && versionsIn(from, keys);
    const readers = await Promise.all(keys.map((key) => this.#open(key, versions?.get(key))));
    if (candidates.length > 0 && ![...this.#parts.values()].some(({ watched }) => watched)) return false;
    this.#begin();
    for (const read of readers) read();
    this.#endInitialEvents();
    return true;
  }

  async serve(): Promise<boolean> {
    const { exchange } = this;
    const { caller, path, query, positions, signal, stopping, directory } = exchange;
    const key = JSON.stringify([caller.user, path, query.get('labelSelector'), query.get('fieldSelector')]);
    const asked = this.#sendsInitial ? '' : (query.get('resourceVersion') ?? '').replace(/^0$/, '');
    const from = asked ? (parseVersion(asked) ?? positions.find(key, asked)) : undefined;
    if (asked && !from) {
      this.#end(expired("it isn't the version of a list or a bookmark from the gateway"));
      return true;
    }
    /** Every namespace in which the caller has had a binding during this watch. */
    const bound = new Set(directory.namespacesOf(caller));
    const started = this.#start(from);
    const end = (error?: unknown): void =>
      void started.then(
        (served) => served && this.#end(error),
        () => undefined,
      );
    followRights(exchange, {
      concerns: (namespace) =>
        bound.has(namespace) || (directory.isBound(caller, namespace) && Boolean(bound.add(namespace))),
      check: async (changed) => ((await started) && !this.#over ? this.#check(changed) : undefined),
      onRefused: end,
    });
    if (!(await started)) return false;
    signal.throwIfAborted();
    followCredential(exchange, end);
    positions.remember(key, this, signal);
    const finish = (): void => this.#end();
    const timer = setTimeout(finish, this.#seconds * 1000);
    stopping.addEventListener('abort', finish);
    signal.addEventListener('abort', () => {
      this.#over = true;
      clearTimeout(timer);
      stopping.removeEventListener('abort', finish);
    });
    return true;
  }
}

/** Gives false, and has sent nothing, if every namespace refuses the caller. */
export const serveWatch = (exchange: Exchange, union: Union): Promise<boolean> =>
  new UnionWatch(exchange, union).serve();
