/** Node's timers overflow after 24 days. */
const LONGEST_MS = 24 * 3600_000;

/** Has objects checked at given times, until the signal. */
export class DueTimes {
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly check: (name: string) => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#timers.forEach((timer) => clearTimeout(timer)));
  }

  /** Replaces the key's times. Those that have passed are ignored. */
  set(key: string, name: string, times: number[]): void {
    this.clear(key);
    const now = Date.now();
    const ahead = times.filter((time) => time > now);
    if (ahead.length === 0 || this.signal.aborted) return;
    const fire = (): void => {
      this.check(name);
      this.set(key, name, ahead);
    };
    this.#timers.set(key, setTimeout(fire, Math.min(Math.min(...ahead) - now, LONGEST_MS)).unref());
  }

  clear(key: string): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
  }
}
