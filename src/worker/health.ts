import type { FastifyInstance } from 'fastify';
import type { Registry } from 'prom-client';
import type { Session } from '../client/session.js';
import type { WatchHealth } from '../platform/service/watch-health.js';
import { promptly } from '../platform/temporal/connect.js';

const PROBE_MS = 2000;

interface Monitored {
  session: Session;
  watches: WatchHealth;
  registry: Registry;
  liveness?: { stalled?: string };
  stopping: AbortSignal;
}

async function probe({ session, watches, stopping }: Monitored): Promise<Record<string, boolean>> {
  const holds = (call: Promise<unknown>): Promise<boolean> =>
    call.then(
      () => true,
      () => false,
    );
  const { client } = await session.queue();
  const [kubernetes, temporal] = await Promise.all([
    holds(session.reader.with({ timeoutMs: PROBE_MS }).page('Cluster', { limit: 1, metadataOnly: true })),
    holds(
      promptly(
        client,
        () => client.workflowService.describeNamespace({ namespace: client.options.namespace }),
        PROBE_MS,
      ),
    ),
  ]);
  return { kubernetes, temporal, watch: watches.ok, running: !stopping.aborted };
}

/** /healthz, /readyz and /metrics. They need no token, so callers share one probe and can't multiply it. */
export function addMonitoring(app: FastifyInstance, monitored: Monitored): void {
  let probing: Promise<Record<string, boolean>> | undefined;
  app.get('/healthz', (_, reply) => {
    const stalled = monitored.liveness?.stalled;
    return reply.code(stalled ? 503 : 200).send({ ok: !stalled, stalled });
  });
  app.get('/readyz', async (_, reply) => {
    const checks = await (probing ??= probe(monitored).finally(() =>
      setTimeout(() => (probing = undefined), 250).unref(),
    ));
    const ok = Object.values(checks).every(Boolean);
    return reply.code(ok ? 200 : 503).send({ ok, checks });
  });
  app.get('/metrics', async (_, reply) =>
    reply.type(monitored.registry.contentType).send(await monitored.registry.metrics()),
  );
}
