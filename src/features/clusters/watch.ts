import { once, setMaxListeners } from 'node:events';
import { poll } from '../../platform/poll.js';
import { LOCAL_CLUSTER, ownClusterName, tenantOfCluster } from '../../tenant/names.js';
import { CLUSTER_WORKFLOW } from '../../tenant/operation.js';
import { isInOrder } from '../../tenant/settled.js';
import type { Watch, WatchContext } from '../../tenant/watch.js';
import { ownCluster } from '../control-plane/state.js';

/** How often a member cluster's stored credential is compared with the one that its watches use. */
const RECHECK_MS = { lost: 2000, established: 30_000 };
/** A cluster that has gone to another worker is watched for this much longer: that one has to list it first, and may turn out to be dead. */
const HANDOVER_MS = 10_000;

interface Followed {
  stop: AbortController;
  handover?: NodeJS.Timeout;
}

interface Running<Each> {
  watches: Each;
  /** The kinds whose watch is established. */
  established: Set<string>;
}

/** Runs, for each cluster of this worker's share, the watches over what tenants have there. A member cluster's trouble never makes the worker unready. */
export class ClusterWatches<Each extends Partial<Record<string, Watch>>> implements Watch {
  readonly #running = new Map<string, Running<Each>>();
  /** The clusters that some worker is to watch, with their UIDs. */
  readonly #watchable = new Map([[LOCAL_CLUSTER, LOCAL_CLUSTER]]);
  readonly #followed = new Map<string, Followed>();
  readonly #unfinished = new Set<Promise<void>>();
  #share: (registered: string[]) => (cluster: string) => boolean = () => () => false;
  #isMine: (cluster: string) => boolean = () => false;
  /** By Cluster whose status is behind: the version that its workflow was signalled for. */
  #signalled = new Map<string, string>();
  readonly #lastFailure = new Map<string, number>();

  constructor(
    private readonly context: WatchContext,
    private readonly create: (cluster: WatchContext) => Each,
  ) {}

  /** The cluster's watches, if this worker runs them and has that of `kind` established. */
  on(cluster: string, kind: string): Each | undefined {
    const running = this.#running.get(cluster);
    return running?.established.has(kind) ? running.watches : undefined;
  }

  get held(): string[] {
    return [...this.#followed.keys()];
  }

  setShare(share: (registered: string[]) => (cluster: string) => boolean): void {
    this.#share = share;
    this.#isMine = share([...this.#watchable.keys()].filter((name) => !tenantOfCluster(name)));
    for (const name of this.#watchable.keys()) this.#update(name);
  }

  async run(): Promise<void> {
    const { signal } = this.context;
    if (!signal.aborted) await once(signal, 'abort');
    for (const name of this.held) this.#release(name);
    await Promise.all(this.#unfinished);
  }

  onTenant(name: string, cluster: string): void {
    for (const watch of Object.values<Watch | undefined>(this.#running.get(cluster)?.watches ?? {}))
      watch?.onTenant?.(name, cluster);
    if (cluster !== LOCAL_CLUSTER) return;
    const tenant = this.context.known.tenants.get(name);
    const own = tenant && ownCluster(tenant);
    if (this.#setWatchable(ownClusterName(name), own?.status?.id && own.metadata.uid))
      this.#update(ownClusterName(name));
  }

  onChange(kind: string): void {
    if (kind !== 'Cluster') return;
    const { clusters } = this.context.known.settings;
    const behind = new Map(
      clusters
        .filter((cluster) => !isInOrder(cluster))
        .map(({ metadata }) => [metadata.name, `${metadata.uid}/${metadata.generation}`]),
    );
    for (const [name, version] of behind) if (this.#signalled.get(name) !== version) this.#probe(name);
    this.#signalled = behind;

    const accepted = new Map(clusters.map(({ metadata, status }) => [metadata.name, status?.id && metadata.uid]));
    const changed = [...new Set([...accepted.keys(), ...this.#watchable.keys()])].filter(
      (name) => name !== LOCAL_CLUSTER && !tenantOfCluster(name) && this.#setWatchable(name, accepted.get(name)),
    );
    if (changed.length > 0) this.setShare(this.#share);
  }

  /** A member cluster's watches would take most of a minute to notice a hang. */
  onStepFailed(cluster: string): void {
    const { clusters } = this.context.known.settings;
    const reachable = clusters.some(({ metadata, status }) => metadata.name === cluster && status?.reachable);
    if (!reachable || Date.now() - (this.#lastFailure.get(cluster) ?? 0) < RECHECK_MS.established) return;
    this.#lastFailure.set(cluster, Date.now());
    this.#probe(cluster);
  }

  #probe(cluster: string): void {
    this.context.reconcile(cluster, {}, CLUSTER_WORKFLOW);
  }

  /** With no UID, it is no longer to be watched. Says whether that is news. */
  #setWatchable(name: string, uid: string | undefined): boolean {
    if (this.#watchable.get(name) === (uid || undefined)) return false;
    this.#release(name);
    if (uid) this.#watchable.set(name, uid);
    else this.#watchable.delete(name);
    return true;
  }

  #update(name: string): void {
    const followed = this.#followed.get(name);
    if (!this.#watchable.has(name) || this.context.signal.aborted) return;
    if (!this.#isMine(name)) {
      if (followed) followed.handover ??= setTimeout(() => this.#release(name), HANDOVER_MS).unref();
    } else if (followed) {
      clearTimeout(followed.handover);
      delete followed.handover;
    } else {
      const stop = new AbortController();
      this.#followed.set(name, { stop });
      const ended = name === LOCAL_CLUSTER ? this.#followLocal(stop.signal) : this.#follow(name, stop.signal);
      this.#unfinished.add(ended);
      void ended.finally(() => this.#unfinished.delete(ended));
    }
  }

  #release(name: string): void {
    const followed = this.#followed.get(name);
    clearTimeout(followed?.handover);
    followed?.stop.abort();
    this.#followed.delete(name);
  }

  async #watch(context: WatchContext): Promise<void> {
    const { kube, signal } = context;
    setMaxListeners(0, signal);
    const established = new Set<string>();
    const onHealth = (kind: string, error?: unknown): void => {
      established[error ? 'delete' : 'add'](kind);
      context.onHealth(kind, error);
    };
    const running = { watches: this.create({ ...context, onHealth }), established };
    this.#running.set(kube.cluster, running);
    signal.addEventListener('abort', () => established.clear());
    await Promise.all(
      Object.values<Watch | undefined>(running.watches).map((watch) => Promise.resolve(watch?.run?.())),
    );
    if (this.#running.get(kube.cluster) === running) this.#running.delete(kube.cluster);
  }

  /** A watch that was lost and is now another worker's no longer makes this one unready. */
  async #followLocal(signal: AbortSignal): Promise<void> {
    const lost = new Set<string>();
    const onHealth = (kind: string, error?: unknown): void => {
      lost[error ? 'add' : 'delete'](kind);
      this.context.onHealth(kind, error);
    };
    await this.#watch({ ...this.context, signal, onHealth });
    for (const kind of lost) this.context.onHealth(kind);
  }

  /** Its workflow probes it each time its watch is established or lost, and so for a new holder, which may bring an upgrade. */
  async #follow(name: string, stopped: AbortSignal): Promise<void> {
    const { memberClusters } = this.context;
    const log = this.context.log.child({ cluster: name });
    let established: boolean | undefined;
    const onHealth = (kind: string, error?: unknown): void => {
      if (kind !== 'Namespace' || established === !error) return;
      established = !error;
      if (!tenantOfCluster(name)) this.#probe(name);
    };
    while (!stopped.aborted) {
      const kube = await memberClusters.get(name);
      const stop = new AbortController();
      const watching = this.#watch({ ...this.context, kube, log, onHealth, signal: stop.signal });
      let waited = 0;
      const hasNewCredential = async (): Promise<boolean> => {
        if (established && (waited += RECHECK_MS.lost) < RECHECK_MS.established) return false;
        waited = 0;
        const current = await memberClusters.get(name);
        return current !== kube && current.transport.server !== '';
      };
      await poll(hasNewCredential, { everyMs: RECHECK_MS.lost, signal: stopped }).catch(() => {});
      stop.abort();
      await watching;
    }
  }
}
