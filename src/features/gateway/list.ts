import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { readBytes, TooLarge } from '../../platform/kube/body.js';
import type { Exchange } from './exchange.js';
import { splitList, type RawList } from './raw-list.js';
import { refusal } from './status.js';
import { formatOf, listable, sortedKeys, type Union } from './union.js';
import { digestOf, parseVersion } from './versions.js';

const PAGE_SIZE = 500;
/** Namespaces that are asked for ahead of their turn. Until then their answers stay unread, at the API server. */
const AHEAD = 20;
const STALLED_MS = 60_000;

/** It holds nothing that the caller couldn't ask for outright, so it needs no signature. */
const continueToken = z.object({
  version: z.string(),
  digest: z.string(),
  key: z.string(),
  next: z.string().optional(),
});
type Continue = z.infer<typeof continueToken>;
type Place = Pick<Continue, 'key' | 'next'>;

function readContinue(text: string): Continue {
  try {
    return continueToken.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
  } catch {
    throw refusal(400, 'continue key is not valid: it must come from an earlier page of this list');
  }
}

function readLimit(text: string): number {
  if (!/^\d{0,15}$/.test(text)) throw refusal(400, 'limit must be a whole number');
  return Number(text) || Infinity;
}

function emptyList(exchange: Exchange, { resource }: Union): Pick<RawList, 'head' | 'field'> {
  const { as } = formatOf(exchange);
  const type = as
    ? { kind: as, apiVersion: 'meta.k8s.io/v1' }
    : { kind: `${resource.kind}List`, apiVersion: resource.apiVersion };
  return { head: { metadata: {}, ...type }, field: as === 'Table' ? 'rows' : 'items' };
}

/** One page of a union. Its first answer fixes the resourceVersion at which all others are read. */
class UnionList {
  /** Those that didn't refuse the caller. */
  readonly #answered = new Set<string>();
  readonly #from?: Continue;
  readonly #limit: number;
  #version?: string;
  #count = 0;

  constructor(
    private readonly exchange: Exchange,
    private readonly union: Union,
  ) {
    const { query } = exchange;
    const [token, asked] = [query.get('continue'), query.get('resourceVersion') ?? ''];
    this.#limit = readLimit(query.get('limit') ?? '');
    this.#from = token ? readContinue(token) : undefined;
    const exact =
      query.get('resourceVersionMatch') === 'Exact' ? String(parseVersion(asked)?.least ?? asked) : undefined;
    this.#version = this.#from?.version ?? exact;
  }

  get #room(): number {
    return Math.min(PAGE_SIZE, this.#limit - this.#count);
  }

  #open({ key, next }: Place, limit: number): Promise<IncomingMessage | undefined> {
    const version = this.#version ? { resourceVersion: this.#version, resourceVersionMatch: 'Exact' } : {};
    const opening = this.union.open(key, { limit: String(limit), ...(next ? { continue: next } : version) });
    // It may never get its turn.
    opening.catch(() => undefined);
    return opening;
  }

  /** Where objects are large, pages get shorter. */
  async #read(place: Place, limit: number, opened = this.#open(place, limit)): Promise<RawList | undefined> {
    const response = await opened;
    try {
      return response && splitList(await readBytes(response));
    } catch (error) {
      if (!(error instanceof TooLarge) || limit <= 1) throw error;
      return this.#read(place, Math.ceil(limit / 8));
    }
  }

  #begin({ head, field }: Pick<RawList, 'head' | 'field'>): void {
    const { response } = this.exchange;
    if (response.headersSent) return;
    this.#version ??= head.metadata?.resourceVersion ?? '';
    response.writeHead(200, { 'content-type': 'application/json' });
    response.write(`${JSON.stringify({ ...head, metadata: undefined }).slice(0, -1)},"${field}":[`);
  }

  async #write({ objects, count }: RawList): Promise<void> {
    const { response, signal } = this.exchange;
    if (count === 0) return;
    if (this.#count > 0) response.write(',');
    this.#count += count;
    if (!response.write(objects)) await once(response, 'drain', { signal });
  }

  /** Gives the place at which the page was full. A page may be shorter than its limit. */
  async #writeAll(places: Place[]): Promise<Place | undefined> {
    const opened: Promise<IncomingMessage | undefined>[] = [];
    for (const [index, first] of places.entries()) {
      if (this.#room <= 0) return first;
      const last = this.#version === undefined ? index : index + Math.min(AHEAD, this.#room);
      for (const place of places.slice(opened.length, last + 1)) opened.push(this.#open(place, this.#room));
      for (let place = first; ;) {
        const page = await this.#read(place, this.#room, place === first ? opened[index] : undefined);
        if (!page) break;
        this.#answered.add(place.key);
        this.#begin(page);
        if (page.count > this.#limit - this.#count && this.#count > 0) return place;
        await this.#write(page);
        place = { key: place.key, next: page.head.metadata?.continue };
        if (!place.next) break;
        if (this.#room <= 0) return place;
      }
    }
    return undefined;
  }

  async serve(): Promise<boolean> {
    const [{ union }, from] = [this, this.#from];
    const keys = sortedKeys(union).filter((key) => !from || union.rank(key) >= union.rank(from.key));
    const rest = await this.#writeAll(keys.map((key) => ({ key, next: key === from?.key ? from.next : undefined })));
    if (!from && keys.length > 0 && this.#answered.size === 0) return false;
    this.#begin(emptyList(this.exchange, union));

    const unread = rest && !from ? keys.slice(keys.indexOf(rest.key)).filter((key) => !this.#answered.has(key)) : [];
    const digest = from?.digest ?? digestOf([...this.#answered, ...(await listable(union, unread))]);
    const version = this.#version ?? '';
    const metadata = {
      resourceVersion: `${version || 0}.${digest}`,
      continue: rest && Buffer.from(JSON.stringify({ ...rest, version, digest })).toString('base64url'),
    };
    this.exchange.response.end(`],"metadata":${JSON.stringify(metadata)}}\n`);
    return true;
  }
}

/** Gives false, and has sent nothing, if every namespace refuses the caller. */
export function serveList(exchange: Exchange, union: Union): Promise<boolean> {
  const list = new UnionList(exchange, union);
  exchange.response.setTimeout(STALLED_MS);
  return exchange.limits.lists(() => list.serve());
}
