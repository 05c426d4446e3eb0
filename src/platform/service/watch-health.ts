import type { Logger } from 'pino';
import { messageOf } from '../errors.js';

/** Which watches are established. None is until it has said so. */
export class WatchHealth {
  readonly #established = new Map<string, boolean>();
  readonly #lostAt = new Map<string, number>();

  /** `first` is a kind that must have reported before it is ok. */
  constructor(
    private readonly log: Pick<Logger, 'info' | 'warn'>,
    private readonly first: string,
  ) {}

  readonly report = (kind: string, error?: unknown): void => {
    const was = this.#established.get(kind);
    if (error && was !== false) this.log.warn({ kind, error: messageOf(error) }, 'watch lost; trying again');
    if (!error && was === false) this.log.info({ kind }, 'watch restored');
    this.#established.set(kind, !error);
    if (!error) this.#lostAt.delete(kind);
    else if (was !== false) this.#lostAt.set(kind, Date.now());
  };

  lostForMs(kind: string): number {
    return Date.now() - (this.#lostAt.get(kind) ?? Date.now());
  }

  get ok(): boolean {
    return this.#established.has(this.first) && [...this.#established.values()].every(Boolean);
  }
}
