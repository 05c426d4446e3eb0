import { goesWith, namespacesToPurge, verdictOf } from '../features/deletion/state.js';
import type { NamespaceEntry } from '../features/namespaces/schema.js';
import type { NamespaceClaim } from '../features/self-service/schema.js';
import { claimedNamespace, isDeletedSince } from '../features/self-service/state.js';
import type { Kind } from '../platform/kube/kinds.js';
import type { DataObject, KubeObject, Namespace } from '../platform/kube/objects.js';
import { resolveSpec, type ResolvedSpec } from './defaults.js';
import { parseInventory, type Inventory, type Issuance } from './inventory/schema.js';
import {
  Annotation,
  CLAIM_CRD,
  claimsNamespace,
  inventoryName,
  isReservedNamespace,
  Label,
  savedPrefix,
  SYSTEM_NAMESPACE,
} from './names.js';
import type { TenantOnCluster } from './on-cluster.js';
import { SnapshotObjects } from './snapshot-objects.js';
import type { TargetCluster } from './target-cluster.js';
import type { PlanContext, Write } from './write.js';

export type { PlanContext, Write };

/**
 * Decides writes that may be sent side by side. One whose work can be long is a generator that gives them a namespace at
 * a time, so that the event loop can turn in between. None is sent or recorded before it has ended.
 */
export type Planner = (snapshot: Snapshot, context: PlanContext) => Iterable<Write | Write[]>;

/** Objects of one kind that planners need in the snapshot. The drift watch follows those that have a tenant's labels. */
export interface Read {
  kind: Kind;
  /** Cluster-scoped, in `tenantry-system`, or in each of the tenant's namespaces. */
  scope: 'cluster' | 'system' | 'namespaces';
  /**
   * The names that our objects have. In a tenant's namespaces the others are read too, as many as fit; elsewhere only
   * these. It is asked a second time once the inventory has been read.
   */
  names: (snapshot: Snapshot, cluster: string) => string[];
}

const DECIDING = new Set(['Namespace', 'ConfigMap', 'NamespaceClaim', 'CustomResourceDefinition']);

/** A tenant and everything of its own that the cluster holds, as read at one time. Planning is a pure function of it. */
export class Snapshot {
  readonly name: string;
  readonly spec: ResolvedSpec;
  /** The kubeconfig that is stored, if it is intact. */
  issuance?: Issuance;
  /** Namespaces of the spec that bear the mark of another tenant, which was seen not to name them. */
  readonly falselyMarked = new Set<string>();
  /** Kinds of `spec.resources` that couldn't be read, with the reason. */
  readonly unread = new Map<string, Error>();
  readonly #objects = new SnapshotObjects();
  /** Lists of namespaces, kept until the Tenant, or an object of a kind that decides them, changes. */
  #lists?: { tenant: TenantOnCluster; byName: Map<string, unknown[]> };
  #inventory?: { record: KubeObject | undefined; parsed: Inventory };

  constructor(
    public tenant: TenantOnCluster,
    readonly cluster: TargetCluster | undefined,
    /** Decides which grants have ended. */
    readonly takenAt = new Date(),
  ) {
    this.name = tenant.metadata.name;
    this.spec = resolveSpec(tenant, takenAt);
  }

  /** One in which writes can be recorded without changing this one. */
  copy(): Snapshot {
    const copy = Object.assign(new Snapshot(this.tenant, this.cluster, this.takenAt), { issuance: this.issuance });
    for (const name of this.falselyMarked) copy.falselyMarked.add(name);
    for (const [kind, reason] of this.unread) copy.unread.set(kind, reason);
    for (const object of this.#objects) copy.put(object);
    return copy;
  }

  /** Gives a copy, which the caller may sort. */
  #list<T>(name: string, compute: () => T[]): T[] {
    if (this.#lists?.tenant !== this.tenant) this.#lists = { tenant: this.tenant, byName: new Map() };
    const { byName } = this.#lists;
    if (!byName.has(name)) byName.set(name, compute());
    return (byName.get(name) as T[]).slice();
  }

  get<T extends KubeObject>(kind: string, name: string, namespace?: string): T | undefined {
    return this.#objects.in(kind, namespace)?.get(name) as T | undefined;
  }

  list<T extends KubeObject>(kind: string, namespace?: string): T[] {
    return [...(this.#objects.in(kind, namespace)?.values() ?? [])] as T[];
  }

  put(object: KubeObject): void {
    if (this.#objects.put(object) && DECIDING.has(object.kind)) this.#lists = undefined;
  }

  /** Takes in a write that was made, or for a plan one that would be. */
  record({ action, object }: Write, stored: KubeObject = object): void {
    if (action === 'deleted') {
      this.#objects.in(object.kind, object.metadata.namespace)?.delete(object.metadata.name);
      if (DECIDING.has(object.kind)) this.#lists = undefined;
    } else if (action !== 'skipped') this.put(stored);
  }

  /** Whether the cluster holds nothing of the tenant's yet. */
  get empty(): boolean {
    return this.#objects.empty;
  }

  get deleting(): boolean {
    return this.tenant.metadata.deletionTimestamp !== undefined;
  }

  get presence(): TargetCluster['presence'] {
    return this.cluster?.presence ?? 'placed';
  }

  get inventory(): Inventory {
    const record = this.get('ConfigMap', inventoryName(this.name), SYSTEM_NAMESPACE);
    if (!this.#inventory || this.#inventory.record !== record)
      this.#inventory = { record, parsed: parseInventory(record) };
    return this.#inventory.parsed;
  }

  /** The namespace that holds the tenant's claims, if it is there and ours. */
  get claimsHome(): Namespace | undefined {
    const home = this.get<Namespace>('Namespace', claimsNamespace(this.name));
    return home?.metadata.annotations?.[Annotation.owner] === this.name ? home : undefined;
  }

  get claims(): NamespaceClaim[] {
    return this.claimsHome ? this.list('NamespaceClaim', claimsNamespace(this.name)) : [];
  }

  get selfService(): boolean {
    return this.spec.maxClaims !== undefined && !this.deleting && this.presence === 'placed';
  }

  /** Whether owners are to be able to make claims now. */
  get takesClaims(): boolean {
    return this.selfService && this.claimsHome !== undefined && !this.claimsHome.metadata.deletionTimestamp;
  }

  /** Namespaces that the tenant holds by a claim. The inventory decides: a claim that merely vanishes takes none away. */
  get claimed(): string[] {
    if (this.spec.maxClaims === undefined || this.presence !== 'placed') return [];
    const listed = new Set(this.spec.namespaces.map(({ name }) => name));
    return (this.inventory.claimed ?? []).filter((name) => !listed.has(name));
  }

  /** The claims of those namespaces that are being deleted. */
  get #deletedClaims(): NamespaceClaim[] {
    const claimed = new Set(this.claimed);
    return this.list<NamespaceClaim>('NamespaceClaim', claimsNamespace(this.name)).filter(
      ({ metadata }) => metadata.deletionTimestamp && claimed.has(metadata.name),
    );
  }

  /** Whether somebody deleted it on purpose, and still means it. One that went before a restore of the tenant is undone with the rest. */
  #isMeant(claim: NamespaceClaim): boolean {
    const holders = [this.claimsHome, this.get('CustomResourceDefinition', CLAIM_CRD)];
    return (
      isDeletedSince(claim, this.tenant, this.inventory) &&
      !holders.some((holder) => goesWith(claim, holder)) &&
      (claim.status?.phase === 'Deleting' || verdictOf(claim) !== 'restore')
    );
  }

  /** Deleted claims whose namespaces stay the tenant's. */
  get undoneClaims(): NamespaceClaim[] {
    return this.#deletedClaims.filter((claim) => !this.#isMeant(claim));
  }

  /** Deleted claims whose deletion isn't final yet. Their namespaces keep their guards and their quota, and have no access. */
  get heldClaims(): NamespaceClaim[] {
    return this.#deletedClaims.filter((claim) => this.#isMeant(claim) && claim.status?.phase !== 'Deleting');
  }

  get held(): string[] {
    return this.heldClaims.map(({ metadata }) => metadata.name).sort();
  }

  /** The claimed namespaces whose deletion is final. */
  get givenUp(): string[] {
    const final = this.#deletedClaims.filter((claim) => this.#isMeant(claim) && claim.status?.phase === 'Deleting');
    return final.map(({ metadata }) => metadata.name).sort();
  }

  /** The namespaces that the tenant is to have: those of its spec, then those of its claims. */
  get wanted(): NamespaceEntry[] {
    if (this.presence === 'absent') return [];
    const { claimed, givenUp } = this;
    const kept = claimed.filter((name) => !givenUp.includes(name));
    const claims = new Map(this.claims.map((claim) => [claim.metadata.name, claim]));
    return [
      ...this.spec.namespaces,
      ...kept.map((name) =>
        claimedNamespace(name, claims.get(name), this.tenant.spec?.selfService, this.cluster?.spec?.namespaceLabels),
      ),
    ];
  }

  /** Namespaces that the Tenant names, in its spec or its inventory. */
  get named(): string[] {
    return this.#list('named', () => {
      const names = new Set([...this.spec.namespaces.map(({ name }) => name), ...this.inventory.namespaces]);
      return [...names].filter((name) => !isReservedNamespace(name)).sort();
    });
  }

  /** The tenant's namespaces: named by it, and carrying our mark for it. */
  get owned(): Namespace[] {
    return this.#list('owned', () => {
      const existing = this.named.flatMap((name) => this.get<Namespace>('Namespace', name) ?? []);
      return existing.filter(({ metadata }) => metadata.annotations?.[Annotation.owner] === this.name);
    });
  }

  /** Names of owned namespaces that the tenant is to keep. */
  get active(): string[] {
    return this.#list('active', () => {
      const wanted = new Set(this.deleting ? [] : this.wanted.map(({ name }) => name));
      return this.owned.map(({ metadata }) => metadata.name).filter((name) => wanted.has(name));
    });
  }

  /** Of those, the ones that can take new objects. One that somebody deleted is made again once it is gone. */
  get usable(): string[] {
    return this.#list('usable', () => {
      return this.active.filter((name) => !this.get('Namespace', name)?.metadata.deletionTimestamp);
    });
  }

  /** Only those that this very tenant released, and that nobody has taken since. */
  get released(): Namespace[] {
    const existing = this.inventory.released.flatMap((name) => this.get<Namespace>('Namespace', name) ?? []);
    return existing.filter(
      ({ metadata }) =>
        metadata.labels?.[Label.releasedFrom] === this.name &&
        !metadata.annotations?.[Annotation.owner] &&
        !isReservedNamespace(metadata.name),
    );
  }

  get purged(): Namespace[] {
    const { wanted } = this;
    const listed = namespacesToPurge(this.tenant).filter((name) => !wanted.some((entry) => entry.name === name));
    return this.released.filter(({ metadata }) => listed.includes(metadata.name));
  }

  /**
   * Namespaces that deleting the tenant or their claim, or a purge, destroys. Deleting the tenant spares one that had left
   * the spec, but not one whose cluster had left the placement.
   */
  get doomed(): Namespace[] {
    const all = this.spec.retain ? [] : [...this.spec.namespaces.map(({ name }) => name), ...this.claimed];
    if (this.deleting) return [...this.owned, ...this.released].filter(({ metadata }) => all.includes(metadata.name));
    const { givenUp } = this;
    return [...this.owned.filter(({ metadata }) => givenUp.includes(metadata.name)), ...this.purged];
  }

  /** Names of owned namespaces that are to be released or destroyed. */
  get leaving(): string[] {
    const active = new Set(this.active);
    return this.owned.map(({ metadata }) => metadata.name).filter((name) => !active.has(name));
  }

  /** Names of owned namespaces in which no member is to have access, even by a binding of its own. */
  get closed(): string[] {
    const { held, presence } = this;
    return [...this.leaving, ...this.active.filter((name) => presence === 'mirror' || held.includes(name))];
  }

  /** Names of usable namespaces in which members are to have access. */
  get open(): string[] {
    const closed = new Set(this.closed);
    return this.usable.filter((name) => !closed.has(name));
  }

  /** Those of these namespaces in which admission refuses members. */
  markedClosed(names: string[]): Namespace[] {
    const live = names.flatMap((name) => this.get<Namespace>('Namespace', name) ?? []);
    return live.filter(({ metadata }) => metadata.labels?.[Label.accessEnded] !== undefined);
  }

  /** Whether a saved copy was taken by the deletion of the tenant, or of a claim, and that has since been undone. */
  isUndone({ metadata: { labels = {} } }: KubeObject): boolean {
    const uid = labels[Label.savedWith] ?? '';
    return [...(this.inventory.restoredFrom ?? []), ...this.undoneClaims.map(({ metadata }) => metadata.uid)].includes(
      uid,
    );
  }

  /** The saved copies of members' bindings that may be put back now. */
  get returningCopies(): DataObject[] {
    const copies = this.list<DataObject>('ConfigMap', SYSTEM_NAMESPACE).filter(
      ({ metadata }) => metadata.labels?.[Label.savedFrom],
    );
    if (copies.length === 0) return [];
    const { open } = this;
    const reopened = this.markedClosed(open).map(({ metadata }) => metadata.uid);
    const hasPlace = (name: string): boolean => [undefined, ...open].some((one) => name.startsWith(savedPrefix(one)));
    return copies.filter(
      (copy) =>
        hasPlace(copy.metadata.name) &&
        (this.isUndone(copy) || reopened.includes(copy.metadata.labels?.[Label.savedIn] ?? '')),
    );
  }
}
