import type { Logger } from 'pino';
import { Gauge, type Registry } from 'prom-client';
import { messageOf } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { pause } from '../../platform/poll.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import type { TenantCache } from '../../tenant/cache.js';
import { Label, LOCAL_CLUSTER, SYSTEM_NAMESPACE, tenantOfCluster } from '../../tenant/names.js';
import { memberClustersOf } from '../../tenant/per-cluster.js';
import type { MemberClusters } from '../clusters/member-clusters.js';
import {
  type Chunk,
  coarsenChunk,
  DAY_S,
  dayOf,
  deleteChunk,
  HEAD,
  listPlaces,
  partOf,
  partsFor,
  readChunk,
} from './chunks.js';
import { measure, type Sample } from './measure.js';
import { cut, extend, type Span } from './spans.js';

const KEPT_DAYS = 400;
/** Past this age, a day that takes more room than this keeps only its averages. */
const DETAIL = { days: 7, length: 32 * 1024 };

interface SamplerContext {
  kube: Kube;
  memberClusters: MemberClusters;
  known: Pick<TenantCache, 'tenants' | 'complete'>;
  everySeconds: number;
  registry: Registry;
  log: Logger;
  signal: AbortSignal;
}

const nowSeconds = (): number => Math.floor(Date.now() / 1000);

function addTo(
  chunk: Chunk,
  span: Span,
  samples: [string, Sample | undefined][],
  isInChunk: (tenant: string) => boolean,
): void {
  extend(chunk.covered, span);
  for (const [cluster, sample] of samples) {
    if (!sample) extend((chunk.missed[cluster] ??= []), span);
    for (const [{ metadata }, amounts] of sample ?? []) {
      const { name, uid = '', labels = {} } = metadata;
      if (!isInChunk(name)) continue;
      const { series } = (chunk.tenants[uid] = { name, labels, series: chunk.tenants[uid]?.series ?? {} });
      for (const [key, amount] of amounts) extend((series[key] ??= []), [...span, Number(amount.toPrecision(9))]);
    }
  }
}

/**
 * Records what tenants request. It keeps its own time, so that it goes on while Temporal is down. Any number of workers
 * may run it: each interval belongs to the one that moves the time in the ConfigMap "usage" past it.
 */
export class UsageSampler {
  readonly #sampledAt: Gauge;

  constructor(private readonly context: SamplerContext) {
    this.#sampledAt = new Gauge({
      name: 'tenantry_usage_sampled_timestamp_seconds',
      help: 'When any worker last began to record usage.',
      registers: [context.registry],
    });
    this.#sampledAt.set(nowSeconds());
  }

  /** Until the signal. */
  async run(): Promise<void> {
    const { everySeconds, log, signal } = this.context;
    const started = nowSeconds();
    for (let next = started; await pause(Math.min(2 ** 31 - 1, Math.max(100, next * 1000 - Date.now())), signal);)
      next = await this.#turn(started).catch((error: unknown) => {
        if (!signal.aborted) log.warn({ error: messageOf(error) }, "can't record usage");
        return nowSeconds() + Math.min(everySeconds, 30);
      });
  }

  /** Gives the time of the next. */
  async #turn(started: number): Promise<number> {
    const { everySeconds, known, signal } = this.context;
    const kube = this.context.kube.with({ signal });
    const live = await kube.get<DataObject>('ConfigMap', HEAD, SYSTEM_NAMESPACE);
    const [last, now] = [Number(live?.data?.sampledAt ?? started), nowSeconds()];
    if (live) this.#sampledAt.set(last);
    if (now < last + everySeconds || !known.complete) return Math.max(last + everySeconds, now + 1);
    const data = { ...live?.data, sampledAt: String(now), everySeconds: String(everySeconds) };
    const metadata = { name: HEAD, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } };
    const claim = live
      ? kube.replace({ ...live, data })
      : kube.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data });
    if (!(await claim.catch(tolerate(409)))) return now;
    // After an outage nobody knows what was requested meanwhile.
    await this.#record(kube, [now - last > 2 * everySeconds ? now - everySeconds : last, now]);
    if (dayOf(now) !== dayOf(last)) await this.#thin(kube, now);
    return now + everySeconds;
  }

  async #record(kube: Kube, span: Span): Promise<void> {
    const { known, memberClusters, log, signal } = this.context;
    const tenants = [...known.tenants.values()];
    // What runs in a tenant's own cluster runs on its own nodes.
    const clusters = [...new Set([LOCAL_CLUSTER, ...tenants.flatMap(memberClustersOf)])].filter(
      (name) => !tenantOfCluster(name),
    );
    const samples = await Promise.all(
      clusters.map(async (cluster): Promise<[string, Sample | undefined]> => [
        cluster,
        await measure((await memberClusters.get(cluster)).with({ signal }), tenants).catch(
          (error: unknown) => void log.warn({ cluster, error: messageOf(error) }, "can't measure usage"),
        ),
      ]),
    );
    const parts = partsFor(tenants.length);
    const partsByName = new Map(tenants.map(({ metadata: { name } }) => [name, partOf(name, parts)]));
    for (const within of cut(span, DAY_S))
      for (let part = 0; part < parts; part += 1)
        await restartOnRace(async () => {
          const { chunk, save } = await readChunk(kube, { day: dayOf(within[0]), parts, part });
          addTo(chunk, within, samples, (tenant) => partsByName.get(tenant) === part);
          await save();
        });
  }

  async #thin(kube: Kube, now: number): Promise<void> {
    const daysAgo = (days: number): string => dayOf(now - days * DAY_S);
    for (const place of await listPlaces(kube)) {
      if (place.day < daysAgo(KEPT_DAYS)) await deleteChunk(kube, place);
      if (place.day >= daysAgo(DETAIL.days) || place.day < daysAgo(3 * DETAIL.days)) continue;
      const { chunk, length, save } = await readChunk(kube, place);
      if (chunk.step === DAY_S || length <= DETAIL.length) continue;
      coarsenChunk(chunk, DAY_S);
      await save();
    }
  }
}
