import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { detectDrift } from '../activities/drift.js';
import type { Treasury } from '../budget/treasury.js';
import { Holdings, MANAGED } from '../kube/holdings.js';
import type { Kube } from '../kube/kube.js';
import { findStrays, isNewborn, isUnclaimed } from '../kube/strays.js';
import { watch } from '../kube/watch.js';
import { resolveSpec } from '../model/defaults.js';
import { statusReason } from '../model/due.js';
import { messageOf } from '../model/errors.js';
import { DamagedInventory } from '../model/inventory.js';
import { Label, Reserved } from '../model/names.js';
import { identify, type Guard, type KubeObject, type ObjectReference } from '../model/objects.js';
import { partName } from '../model/parts.js';
import type { TenantWatch, TenantWatchOptions } from '../service/tenant-watch.js';

/** Lets a burst of events, and the watches of the other kinds, arrive before a tenant is judged. */
const SETTLE_MS = 150;
const AFTER_FAILURE_MS = 2000;

/** Watches what we made for tenants, and asks for a repair when it no longer matches their specs. */
export class DriftWatch {
  readonly #holdings = new Holdings();
  readonly #unlisted = new Set(MANAGED.filter(({ labelSelector }) => labelSelector).map(({ kind }) => kind));
  /** Tenants that are to be judged, with their objects that a late create may have made. */
  readonly #pending = new Map<string, ObjectReference[]>();
  readonly #limit = pLimit(8);

  constructor(
    private readonly kube: Kube,
    private readonly known: TenantWatch,
    private readonly options: TenantWatchOptions & { log: Logger; treasury: Treasury },
  ) {}

  async run(): Promise<void> {
    await Promise.all(MANAGED.map((managed) => this.#watch(managed)));
  }

  #watch({ kind, ...selection }: (typeof MANAGED)[number]): Promise<void> {
    let unseen: Set<string> | undefined;
    return watch(this.kube, kind, {
      ...selection,
      signal: this.options.signal,
      onListing: () => (unseen = new Set(this.#holdings.idsOf(kind))),
      onListed: (object) => {
        unseen?.delete(identify(object));
        this.#put(object);
      },
      onList: () => {
        for (const id of unseen ?? []) this.#remove(id);
        if (this.#unlisted.delete(kind) && this.#unlisted.size === 0)
          for (const name of this.known.tenants.keys()) this.suspect(name);
      },
      onEvent: (object, deleted, added) => (deleted ? this.#remove(identify(object)) : this.#put(object, added)),
      onHealth: (error) => this.options.onHealth(kind, error),
    });
  }

  /** Only an object that is seen to arrive can be a stray: one that is merely found may have lost its Tenant since. */
  #put(object: KubeObject, added = false): void {
    const { name, namespace, labels } = object.metadata;
    for (const tenant of this.#holdings.put(object)) this.suspect(tenant);
    if (object.kind === 'ResourceQuota') this.options.treasury.put(object as Guard);
    if (added && isNewborn(object))
      this.#pending.get(labels?.[Label.tenant] ?? '')?.push({ kind: object.kind, metadata: { name, namespace } });
  }

  #remove(id: string): void {
    for (const tenant of this.#holdings.remove(id)) this.suspect(tenant);
    const [kind, namespace = '', name] = id.split('/');
    if (kind === 'ResourceQuota' && name === Reserved.quota) this.options.treasury.remove(namespace);
    if (kind !== 'Namespace') return;
    // A namespace that one tenant has let go may be the one that another is waiting for.
    for (const name of this.known.tenants.keys()) {
      const tenant = this.known.viewOf(name, this.kube.cluster);
      if (
        tenant &&
        statusReason(tenant) === 'Conflict' &&
        resolveSpec(tenant).namespaces.some((entry) => id === `Namespace/${entry.name}`)
      )
        this.suspect(name);
    }
  }

  suspect(name: string, afterMs = SETTLE_MS): void {
    if (this.#pending.has(name) || this.options.signal.aborted) return;
    this.#pending.set(name, []);
    setTimeout(() => void this.#limit(() => this.#judge(name)), afterMs).unref();
  }

  async #judge(name: string): Promise<void> {
    await setImmediate();
    const newborn = this.#pending.get(name) ?? [];
    this.#pending.delete(name);
    const tenant = this.known.viewOf(name, this.kube.cluster);
    const part = partName(name, this.kube.cluster);
    try {
      if (
        tenant &&
        this.#unlisted.size === 0 &&
        (await detectDrift(this.kube, this.#holdings, tenant, this.known.siteOf(tenant)))
      )
        this.options.look(part, { verify: true });
      const inventory = tenant && this.#holdings.inventoryOf(name);
      const suspects = newborn.filter((object) => isUnclaimed(object, { tenant, inventory }));
      if (suspects.length > 0 && (await findStrays(this.kube, name, suspects)).length > 0)
        this.options.look(part, { suspects });
    } catch (error) {
      this.options.log.warn({ tenant: part, error: messageOf(error) }, "can't check for drift; trying again");
      this.suspect(name, this.kube.settings.member ? 5 * AFTER_FAILURE_MS : AFTER_FAILURE_MS);
      if (!(error instanceof DamagedInventory)) this.#pending.get(name)?.push(...newborn);
    }
  }
}
