import { EventEmitter } from 'node:events';
import type { Resource } from '../../platform/kube/kinds.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { WatchCache } from '../../platform/kube/watch-cache.js';
import { watch } from '../../platform/kube/watch.js';
import type { Binding, Subject } from '../../platform/rbac/index.js';
import { CLAIMS_PREFIX, isReservedNamespace, Label } from '../../tenant/names.js';
import { allowedAnnotation } from '../guardrails/schema.js';
import type { Caller } from './callers.js';

/** The cluster-scoped kinds that a tenant's `allowed` lists choose from. */
export const CLASS_KINDS = [
  { list: 'storageClasses', apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', plural: 'storageclasses' },
  { list: 'ingressClasses', apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass', plural: 'ingressclasses' },
  { list: 'priorityClasses', apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', plural: 'priorityclasses' },
] as const;
export type ClassKind = (typeof CLASS_KINDS)[number];

interface TenantNamespace {
  tenant: string;
  claimed: boolean;
  allowed: Partial<Record<ClassKind['list'], string>>;
}

interface Grant {
  namespace?: string;
  /** Set if it is a ClusterRole that is bound. */
  clusterRole?: string;
  subjects: string[];
}

/** Whose rights may have changed: those in a namespace, or those of some subjects. With neither, anybody's. */
export interface Change {
  namespace?: string;
  subjects?: string[];
}

/** What is kept of the subjects that one namespace's bindings name, in characters. Members write them. */
const MOST_PER_NAMESPACE = 512 * 1024;
const PER_BINDING = 512;
/** By binding these, one tenant's member could put a namespace into the lists of every other. */
const EVERYBODY = ['Group/system:authenticated', 'Group/system:serviceaccounts'];

const keyOfSubject = ({ kind, name, namespace }: Subject, home?: string): string =>
  kind === 'ServiceAccount' ? `User/system:serviceaccount:${namespace || home}:${name}` : `${kind}/${name}`;

export const subjectsOf = ({ user, groups }: Caller): string[] => [
  `User/${user}`,
  ...groups.map((group) => `Group/${group}`),
];

const sizeOf = (grant: Grant | undefined): number => (grant ? PER_BINDING + grant.subjects.join().length : 0);

/**
 * What the gateway reads with its own rights: the tenants' namespaces, who is bound where, and the names of classes.
 * It says where to ask for a caller, and when to ask again. What the caller gets there is up to the API server.
 */
export class Directory {
  readonly changes = new EventEmitter<{ change: [Change] }>().setMaxListeners(0);
  readonly #namespaces = new WatchCache<KubeObject, TenantNamespace>();
  readonly #bindings = new WatchCache<Binding, Grant>();
  readonly #clusterBindings = new WatchCache<Binding, Grant>();
  readonly #bySubject = this.#bindings.index(({ subjects }) => subjects);
  readonly #byPlace = this.#bindings.index(({ namespace, subjects }) =>
    subjects.map((subject) => `${namespace} ${subject}`),
  );
  readonly #byRole = [this.#bindings, this.#clusterBindings].map((cache) => ({
    cache,
    index: cache.index(({ clusterRole }) => (clusterRole ? [clusterRole] : [])),
  }));
  /** Each class's tenant, if it has one. */
  readonly #classes = new Map(CLASS_KINDS.map((kind) => [kind, new WatchCache<KubeObject, { tenant?: string }>()]));
  readonly #sizes = new Map<string, number>();

  get listed(): boolean {
    const caches = [this.#namespaces, this.#bindings, this.#clusterBindings, ...this.#classes.values()];
    return caches.every(({ listed }) => listed);
  }

  namespace(name: string): TenantNamespace | undefined {
    return isReservedNamespace(name) ? undefined : this.#namespaces.objects.get(name);
  }

  #boundIn(caller: Caller): string[] {
    const keys = subjectsOf(caller).flatMap((subject) => this.#bySubject.keys(subject));
    return [...new Set(keys.map((key) => key.slice(0, key.indexOf('/'))))];
  }

  /** The tenants' namespaces in which a RoleBinding names the caller. */
  namespacesOf(caller: Caller): string[] {
    return this.#boundIn(caller).filter((name) => this.namespace(name));
  }

  isBound(caller: Caller, namespace: string): boolean {
    return subjectsOf(caller).some((subject) => this.#byPlace.oneOfEachGroup(`${namespace} ${subject}`).length > 0);
  }

  /** The tenants that the caller may claim namespaces for. */
  claimantsOf(caller: Caller): string[] {
    return this.#boundIn(caller).flatMap((name) =>
      name.startsWith(CLAIMS_PREFIX) ? [name.slice(CLAIMS_PREFIX.length)] : [],
    );
  }

  /** With no list, a tenant may use any class. Another tenant's, and those of the system's own pods, aren't shown. */
  classesOf(caller: Caller, kind: ClassKind): string[] {
    const namespaces = this.namespacesOf(caller).flatMap((name) => this.namespace(name) ?? []);
    return [...(this.#classes.get(kind)?.objects ?? [])]
      .filter(([name, { tenant: owner }]) =>
        namespaces.some(
          ({ tenant, allowed }) =>
            allowed[kind.list]?.split(',').includes(name) ??
            ((owner ?? tenant) === tenant && !(kind.list === 'priorityClasses' && name.startsWith('system-'))),
        ),
      )
      .map(([name]) => name);
  }

  #resize(namespace: string, by: number): void {
    const size = (this.#sizes.get(namespace) ?? 0) + by;
    if (size === 0) this.#sizes.delete(namespace);
    else this.#sizes.set(namespace, size);
  }

  #keep(binding: Binding, before: Grant | undefined): Grant | undefined {
    const { metadata, roleRef, subjects = [] } = binding;
    const { namespace } = metadata;
    const keys = subjects.map((subject) => keyOfSubject(subject, namespace));
    const grant = {
      namespace,
      clusterRole: roleRef.kind === 'ClusterRole' ? roleRef.name : undefined,
      subjects: namespace ? keys.filter((key) => !EVERYBODY.includes(key)) : keys,
    };
    if (!namespace) return grant;
    const fits = (this.#sizes.get(namespace) ?? 0) - sizeOf(before) + sizeOf(grant) <= MOST_PER_NAMESPACE;
    this.#resize(namespace, (fits ? sizeOf(grant) : 0) - sizeOf(before));
    return fits ? grant : undefined;
  }

  #tell(change: Change = {}): void {
    this.changes.emit('change', change);
  }

  #tellHolders(grant: Grant | undefined): void {
    if (grant) this.#tell(grant.namespace ? { namespace: grant.namespace } : { subjects: grant.subjects });
  }

  /** Keeps it up to date until the signal. */
  async run(kube: Kube, signal: AbortSignal, onHealth: (kind: string, error?: Error) => void): Promise<void> {
    // After a new list anything may have changed.
    const common = (
      kind: string | Resource,
    ): { signal: AbortSignal; onHealth: (error?: Error) => void; onList: () => void } => ({
      signal,
      onHealth: (error) => onHealth(typeof kind === 'string' ? kind : kind.kind, error),
      onList: () => this.#tell(),
    });
    const roles = { metadataOnly: true, onListed: (): void => undefined };
    await Promise.all([
      this.#namespaces.run(kube, 'Namespace', {
        ...common('Namespace'),
        labelSelector: Label.tenant,
        metadataOnly: true,
        keep: ({ metadata: { labels = {}, annotations = {} } }) => ({
          tenant: labels[Label.tenant] ?? '',
          claimed: Label.claimed in labels,
          allowed: Object.fromEntries(CLASS_KINDS.map(({ list }) => [list, annotations[allowedAnnotation(list)]])),
        }),
        onChange: ([namespace], event) => event && this.#tell({ namespace }),
      }),
      ...(['RoleBinding', 'ClusterRoleBinding'] as const).map((kind) => {
        const cache = kind === 'RoleBinding' ? this.#bindings : this.#clusterBindings;
        const handlers = cache.handlers({
          ...common(kind),
          keep: (binding, before) => this.#keep(binding, before),
          onGone: (_, before) => before?.namespace && this.#resize(before.namespace, -sizeOf(before)),
        });
        const onEvent = (binding: Binding, deleted: boolean, added: boolean): void => {
          const { name, namespace } = binding.metadata;
          const before = this.#clusterBindings.objects.get(name);
          handlers.onEvent(binding, deleted, added);
          if (namespace) this.#tell({ namespace });
          else for (const grant of [before, cache.objects.get(name)]) this.#tellHolders(grant);
        };
        return watch(kube, kind, { ...handlers, onEvent });
      }),
      watch(kube, 'Role', {
        ...common('Role'),
        ...roles,
        onEvent: ({ metadata: { namespace } }) => this.#tell({ namespace }),
      }),
      watch(kube, 'ClusterRole', {
        ...common('ClusterRole'),
        ...roles,
        onEvent: ({ metadata }) => {
          for (const { cache, index } of this.#byRole)
            for (const key of index.keys(metadata.name)) this.#tellHolders(cache.objects.get(key));
        },
      }),
      ...[...this.#classes].map(([kind, cache]) =>
        cache.run(kube, kind, {
          ...common(kind),
          metadataOnly: true,
          keep: ({ metadata }) => ({ tenant: metadata.labels?.[Label.tenant] }),
          onChange: () => this.#tell(),
        }),
      ),
    ]);
  }
}
