import pLimit, { type LimitFunction } from 'p-limit';
import type { GATEWAY_DEFAULTS } from './defaults.js';
import { refusal } from './status.js';

/** A watch of all namespaces takes one watch of the API server for each. */
const NAMESPACES_PER_WATCH = 10;
const LISTS_AT_ONCE = 4;
const REVIEWS_AT_ONCE = 16;

const NOUNS = { requests: 'requests', watches: 'watches and sessions', upstreams: 'watched namespaces' };
type Counted = keyof typeof NOUNS;

/** What one caller may have open. The credentials and service accounts of a tenant count as one caller. */
export class CallerLimits {
  /** Each holds a page in memory. The others wait. */
  readonly lists: LimitFunction = pLimit(LISTS_AT_ONCE);
  readonly reviews: LimitFunction = pLimit(REVIEWS_AT_ONCE);
  readonly #open = { requests: 0, watches: 0, upstreams: 0 };

  constructor(
    private readonly most: Record<Counted, number>,
    private readonly onIdle: () => void,
  ) {}

  /** Counts until the signal, or refuses. */
  hold(what: Counted, signal: AbortSignal, count = 1): void {
    signal.throwIfAborted();
    if (this.#open[what] + count > this.most[what])
      throw refusal(429, `One caller may have ${this.most[what]} ${NOUNS[what]} open at the gateway.`);
    this.#open[what] += count;
    const release = (): void => {
      this.#open[what] -= count;
      if (Object.values(this.#open).every((open) => open === 0)) this.onIdle();
    };
    signal.addEventListener('abort', release, { once: true });
  }
}

export class Limits {
  readonly #callers = new Map<string, CallerLimits>();

  constructor(private readonly settings: typeof GATEWAY_DEFAULTS) {}

  /** Admits a request, which counts until the signal. */
  admit(key: string, what: Exclude<Counted, 'upstreams'>, signal: AbortSignal): CallerLimits {
    const { maxRequests: requests, maxWatches: watches } = this.settings;
    const most = { requests, watches, upstreams: watches * NAMESPACES_PER_WATCH };
    const limits = this.#callers.get(key) ?? new CallerLimits(most, () => this.#callers.delete(key));
    limits.hold(what, signal);
    this.#callers.set(key, limits);
    return limits;
  }
}
