import { z } from 'zod';
import { readLatest } from '../features/history/client.js';
import { hasStatus } from '../platform/kube/errors.js';
import { withoutManagedFields } from '../platform/kube/objects.js';
import { watch, type WatchOptions } from '../platform/kube/watch.js';
import { pause } from '../platform/poll.js';
import { memberClustersOf } from '../tenant/per-cluster.js';
import type { Tenant } from '../tenant/schema.js';
import { isSettled } from '../tenant/settled.js';
import { statusReason } from '../tenant/status/reason.js';
import { flag, route, type Exchange } from './route.js';
import type { EventStream } from './streams.js';

const HISTORY_PAUSE_MS = { busy: 400, idle: 3000 };

/** With the caller's own token, which the API server checks anew at each window: a stream ends soon after its right does. */
export function watchAs(
  { caller, signal }: Exchange<unknown>,
  stream: EventStream,
  name: string,
  handlers: Pick<WatchOptions<Tenant>, 'onList' | 'onEvent'>,
): Promise<void> {
  const onHealth = (error?: Error): void => void (hasStatus(error, 401, 403) && stream.end());
  return watch<Tenant>(caller.client.session.kube, 'Tenant', {
    signal,
    fieldSelector: `metadata.name=${name}`,
    onHealth,
    ...handlers,
  });
}

const tenantQuery = z.strictObject({
  follow: flag.describe('While there is no such tenant, stay open until there is one.'),
});

async function streamTenant(exchange: Exchange<z.output<typeof tenantQuery>>): Promise<void> {
  const { caller, name, query, reply, signal, streams } = exchange;
  const follows = query.follow === 'true';
  await caller.require('watch', name);
  let latest = await (follows ? caller.client.session.find(name) : caller.client.get(name));
  const uid = latest?.metadata.uid;
  const stream = streams.open(caller.user, reply, signal);
  const clusters = new Set(latest && memberClustersOf(latest));
  let wake = new AbortController();
  const see = (tenant: Tenant | undefined): void => {
    // Another tenant of this name has other members, so it takes a new request, which is authorized anew.
    if (follows && tenant && tenant.metadata.uid !== uid) return stream.end();
    latest = tenant?.metadata.uid === uid ? tenant : undefined;
    for (const cluster of latest ? memberClustersOf(latest) : []) clusters.add(cluster);
    if (latest) stream.send('tenant', withoutManagedFields(latest));
    wake.abort();
  };
  void watchAs(exchange, stream, name, {
    onList: ([tenant]) => see(tenant),
    onEvent: (tenant, deleted) => see(deleted ? undefined : tenant),
  });
  signal.addEventListener('abort', () => wake.abort(), { once: true });

  // History has no watch that shows retries, so it is read again: often while something runs, and at each change.
  for (let sent = '', readsSinceGone = 0; uid && !signal.aborted;) {
    wake = new AbortController();
    const all = await caller.client.session.onQueue((queue) => readLatest(queue, name, [...clusters])).catch(() => []);
    const operations = all.filter((operation) => operation.uid === uid);
    const running = operations.some(({ outcome }) => outcome === 'running');
    const text = JSON.stringify(operations, (key, value: unknown) =>
      running && key === 'durationMs' ? undefined : value,
    );
    if (operations.length > 0 && text !== sent) stream.send('operations', operations);
    sent = text;
    if (!latest && (!running || (readsSinceGone += 1) > 5)) break;
    const busy = !latest || (statusReason(latest) !== 'Held' && (running || !isSettled(latest)));
    await pause(busy ? HISTORY_PAUSE_MS.busy : HISTORY_PAUSE_MS.idle, wake.signal);
  }
  if (!latest) stream.send('deleted', { name });
  if (!follows) stream.end();
}

export const EVENTS = [
  route({
    id: 'watchTenant',
    method: 'GET',
    path: '/v1/tenants/:name/events',
    summary: "A tenant's live progress, as the events tenant, operations and deleted",
    needs: 'get, list and watch tenants',
    query: tenantQuery,
    answer: 'text/event-stream',
    handle: streamTenant,
  }),
];
