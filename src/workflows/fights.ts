/** Repairs in a row that one object may need before we take it that something else keeps changing it. */
const TOLERATED = 4;
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 60_000;
const MOST_TRACKED = 50;

/** How many repairs in a row each object has needed. */
export class Fights {
  constructor(public counts: Record<string, number> = {}) {}

  /** An object that this pass left alone is forgiven. */
  note(repaired: string[]): void {
    this.counts = Object.fromEntries(
      [...new Set(repaired)].slice(0, MOST_TRACKED).map((object) => [object, (this.counts[object] ?? 0) + 1]),
    );
  }

  get recent(): boolean {
    return Object.keys(this.counts).length > 0;
  }

  get contested(): string[] {
    return Object.keys(this.counts).filter((object) => (this.counts[object] ?? 0) > TOLERATED);
  }

  get pauseMs(): number {
    return Math.min(FIRST_PAUSE_MS * 2 ** (Math.max(...Object.values(this.counts)) - TOLERATED - 1), LONGEST_PAUSE_MS);
  }
}
