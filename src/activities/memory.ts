import type { Site } from '../model/site.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Tenant } from '../model/tenant.js';

export interface Reading {
  tenant: Tenant;
  cluster?: Site;
  snapshot?: Snapshot;
}

const KEPT_MS = 5000;

/** Hands what one step read to the next step of the same operation. It only saves requests: a step that finds nothing reads again. */
export class Memory {
  readonly #entries = new Map<string, { reading: Reading; timer: NodeJS.Timeout }>();

  keep(operation: string, reading: Reading): void {
    this.take(operation);
    this.#entries.set(operation, { reading, timer: setTimeout(() => this.take(operation), KEPT_MS).unref() });
  }

  take(operation: string): Reading | undefined {
    const entry = this.#entries.get(operation);
    clearTimeout(entry?.timer);
    this.#entries.delete(operation);
    return entry?.reading;
  }
}
