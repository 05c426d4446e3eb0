import { tolerate } from '../../platform/kube/errors.js';
import type { Kind, Resource } from '../../platform/kube/kinds.js';
import type { Kube } from '../../platform/kube/kube.js';
import { identify, type DataObject, type KubeObject } from '../../platform/kube/objects.js';
import { MOST_KEPT } from '../../platform/kube/watch-cache.js';
import { pace } from '../../platform/pace.js';
import type { Issuance } from '../../tenant/inventory/schema.js';
import {
  CLAIMS_PREFIX,
  DNS_LABEL,
  LOCAL_CLUSTER,
  Label,
  SYSTEM_NAMESPACE,
  claimsNamespace,
  inventoryName,
  kubeconfigName,
  tenantOfCluster,
} from '../../tenant/names.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import { intactIssuance } from '../../tenant/read-snapshot.js';
import { Snapshot } from '../../tenant/snapshot.js';
import type { TargetCluster } from '../../tenant/target-cluster.js';
import { withoutData } from '../resources/contents.js';
import { isBinding, isPlaced } from '../resources/wanted.js';
import { contentsFrom, digestOf, type WithContents } from './digests.js';

/** Objects that are compared with tenants' specs. */
export interface WatchedKind {
  kind: Kind | Resource;
  labelSelector?: string;
  namespace?: string;
}

/** The lists that hold a tenant's `spec.resources`. Their RoleBindings are among its others. */
export const resourceListsOf = (cluster: TargetCluster | undefined): (WatchedKind & { kind: Resource })[] =>
  (cluster?.resources.entries ?? [])
    .filter(({ resource }) => !isBinding(resource))
    .map(({ resource }) => ({ kind: resource, labelSelector: Label.resource }));

export interface Entry {
  id: string;
  tenant: string;
  place?: string;
  text: string;
  /** Of long contents, which the text then lacks. */
  digest?: string;
}

type Cached = KubeObject & { issuance?: Issuance };

/** As text, which takes a fraction of the memory, and without what planning for drift never reads: keys above all. */
function compact(whole: DataObject, digest: string | undefined): string {
  const object = isPlaced(whole) ? withoutData(whole) : whole;
  const { name, namespace, labels, annotations, finalizers, deletionTimestamp } = object.metadata;
  const { uid, creationTimestamp } = object.metadata;
  const isClaim = object.kind === 'NamespaceClaim';
  const secret = object.kind === 'Secret' ? { data: undefined, issuance: intactIssuance(whole) } : {};
  return JSON.stringify({
    ...object,
    ...secret,
    ...(digest && { subjects: undefined, spec: undefined }),
    ...(!isClaim && { status: undefined }),
    metadata: {
      name,
      namespace,
      labels,
      annotations,
      finalizers,
      deletionTimestamp,
      ...(isClaim && { uid, creationTimestamp }),
    },
  });
}

const MIB = 2 ** 20;

/** In characters. Anybody who can write an object can label it as ours, so each place that has other writers has its own limit. */
const MOST = { namespace: MIB, ownCluster: 8 * MIB, member: 64 * MIB, local: 256 * MIB };
/** What holding an object costs besides its text, so that the limits bound their number too. */
const OVERHEAD = 512;
const MOST_OVERFLOWS = 1000;
const EVERYWHERE = '*';

/** The namespace whose users can write the object. Nothing, if that takes the cluster's administrator. */
function placeOf({ kind, metadata }: KubeObject): string | undefined {
  const namespace = kind === 'Namespace' ? metadata.name : metadata.namespace;
  return namespace === SYSTEM_NAMESPACE ? undefined : namespace;
}

/**
 * One cluster's objects, by tenant. Drift that shows here is always confirmed by a live reading. So what doesn't
 * fit is left out, and a tenant that this may concern is read live instead.
 */
export class ObjectCache {
  readonly #byTenant = new Map<string, Map<string, Entry>>();
  /** By namespace, and for the whole cluster. */
  readonly #used = new Map<string, number>();
  /** The same places, with the kinds of which something was left out there. */
  readonly #overflows = new Map<string, Set<string>>();
  readonly #owner: string | undefined;
  readonly #most: number;

  constructor(cluster: string) {
    this.#owner = tenantOfCluster(cluster);
    this.#most = this.#owner ? MOST.ownCluster : cluster === LOCAL_CLUSTER ? MOST.local : MOST.member;
  }

  /** The tenant that an object claims to be of, if that one could have anything on this cluster. */
  tenantOf({ kind, metadata }: KubeObject): string | undefined {
    const name =
      (kind === 'NamespaceClaim' ? metadata.namespace?.slice(CLAIMS_PREFIX.length) : metadata.labels?.[Label.tenant]) ??
      '';
    return name.length <= 63 && DNS_LABEL.test(name) && (this.#owner ?? name) === name ? name : undefined;
  }

  /** Gives `before` itself if nothing that matters has changed, and nothing if the object is left out. */
  put(object: KubeObject, before?: Entry): Entry | undefined {
    const tenant = this.tenantOf(object);
    const digest = tenant && digestOf(object);
    const text = tenant && compact(object, digest);
    if (before && before.text === text && before.digest === digest) return before;
    if (before) this.remove(before);
    if (!tenant || !text) return undefined;
    const entry = { id: identify(object), tenant, place: placeOf(object), text, digest };
    const full = this.#fullFor(entry.place, text.length + OVERHEAD);
    if (full) return void this.#overflow(full, object.kind);
    this.#charge(entry.place, text.length + OVERHEAD);
    this.#byTenant.set(tenant, (this.#byTenant.get(tenant) ?? new Map<string, Entry>()).set(entry.id, entry));
    return entry;
  }

  #fullFor(place: string | undefined, cost: number): string | undefined {
    const exceeds = (where: string, most: number): boolean => (this.#used.get(where) ?? 0) + cost > most;
    if (place && (cost > MOST_KEPT || exceeds(place, MOST.namespace))) return place.slice(0, 63);
    return exceeds(EVERYWHERE, this.#most) ? EVERYWHERE : undefined;
  }

  #overflow(place: string, kind: string): void {
    const where = this.#overflows.has(place) || this.#overflows.size < MOST_OVERFLOWS ? place : EVERYWHERE;
    this.#overflows.set(where, (this.#overflows.get(where) ?? new Set<string>()).add(kind));
  }

  #charge(place: string | undefined, cost: number): void {
    for (const where of place ? [place, EVERYWHERE] : [EVERYWHERE]) {
      const used = (this.#used.get(where) ?? 0) + cost;
      if (used > 0) this.#used.set(where, used);
      else this.#used.delete(where);
    }
  }

  remove({ id, tenant, place, text }: Entry): void {
    this.#charge(place, -(text.length + OVERHEAD));
    const entries = this.#byTenant.get(tenant);
    entries?.delete(id);
    if (entries?.size === 0) this.#byTenant.delete(tenant);
  }

  /** Call as a new list of the kind begins, which shows anew what doesn't fit. */
  forgetOverflows(kind: string): void {
    for (const [place, kinds] of this.#overflows)
      if (kinds.delete(kind) && kinds.size === 0) this.#overflows.delete(place);
  }

  /** Whether nothing was left out in any place that planning for this tenant reads. */
  covers(snapshot: Snapshot): boolean {
    if (this.#overflows.size === 0) return true;
    const places = [EVERYWHERE, claimsNamespace(snapshot.name), ...snapshot.named, ...snapshot.inventory.released];
    return !places.some((place) => this.#overflows.has(place));
  }

  /** Whether the cluster's own limit has overflowed, so that no tenant is covered. */
  get isFull(): boolean {
    return this.#overflows.has(EVERYWHERE);
  }

  get tenants(): string[] {
    return [...this.#byTenant.keys()];
  }

  inventoryOf(tenant: string): DataObject | undefined {
    const text = this.#byTenant.get(tenant)?.get(`ConfigMap/${SYSTEM_NAMESPACE}/${inventoryName(tenant)}`)?.text;
    return text === undefined ? undefined : (JSON.parse(text) as DataObject);
  }

  async snapshot(tenant: TenantOnCluster, cluster: TargetCluster | undefined): Promise<Snapshot> {
    const snapshot = new Snapshot(tenant, cluster);
    const entries = [...(this.#byTenant.get(snapshot.name)?.values() ?? [])];
    let withContents: WithContents | undefined;
    let count = 0;
    for (const { text, digest } of entries.filter((one) => !one.digest).concat(entries.filter((one) => one.digest))) {
      const object = JSON.parse(text) as Cached;
      snapshot.put(digest ? (withContents ??= await contentsFrom(snapshot))(object, digest) : object);
      if (digest || (count += 1) % 64 === 0) await pace();
    }
    snapshot.issuance = snapshot.get<Cached>('Secret', kubeconfigName(snapshot.name), SYSTEM_NAMESPACE)?.issuance;
    return snapshot;
  }

  /** It stops once the cluster's limit overflows, since every tenant is then read live. */
  static async read(kube: Kube, kinds: WatchedKind[]): Promise<ObjectCache> {
    const cache = new ObjectCache(kube.cluster);
    const isFull = (): boolean => cache.isFull;
    for (const { kind, ...selection } of kinds.toSorted((a, b) => Number(!a.namespace) - Number(!b.namespace)))
      await kube.forEach(kind, selection, (object) => cache.put(object), isFull).catch(tolerate(403, 404));
    return cache;
  }
}
