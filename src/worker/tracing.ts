import { createHash, randomBytes } from 'node:crypto';
import { ROOT_CONTEXT, SpanStatusCode, trace, TraceFlags } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import type { StepReport } from '../activities/index.js';
import { packageVersion } from '../client/version.js';
import { FailureType } from '../platform/temporal/failure-type.js';
import { isLastStep } from '../tenant/operation.js';

export interface Tracing {
  onStep(report: StepReport): void;
  /** Sends what is left. */
  close(): Promise<void>;
}

/**
 * An operation is a trace, and each attempt at a step a span of it. Its ids follow from the operation's, so any worker
 * can add to it with nothing passed along, and the one that runs the last step sends the root.
 */
export function startTracing(): Tracing {
  let root: { traceId: string; spanId: string } | undefined;
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': 'tenantry', 'service.version': packageVersion() }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
    idGenerator: {
      generateTraceId: () => root?.traceId ?? randomBytes(16).toString('hex'),
      generateSpanId: () => root?.spanId ?? randomBytes(8).toString('hex'),
    },
  });
  const tracer = provider.getTracer('tenantry');
  return {
    onStep({ step, durationMs, failure, verdict, operation: { id, kind, tenant, cluster = 'local', actor, at } }) {
      const hash = createHash('sha256').update(id).digest('hex');
      const ids = { traceId: hash.slice(0, 32), spanId: hash.slice(32, 48) };
      const attributes = {
        'tenantry.tenant': tenant,
        'tenantry.cluster': cluster,
        'tenantry.operation': kind,
        'tenantry.operation.id': id,
      };
      const parent = trace.setSpanContext(ROOT_CONTEXT, { ...ids, traceFlags: TraceFlags.SAMPLED });
      const [end, isExpected] = [
        Date.now(),
        failure?.type === FailureType.waiting || failure?.type === FailureType.superseded,
      ];
      const statusOf = (message?: string): { code: SpanStatusCode; message?: string } => ({
        code: message ? SpanStatusCode.ERROR : SpanStatusCode.UNSET,
        message,
      });
      tracer
        .startSpan(
          step,
          { startTime: end - durationMs, attributes: { ...attributes, 'tenantry.outcome': failure?.type ?? 'Done' } },
          parent,
        )
        .setStatus(statusOf(isExpected ? undefined : failure?.message))
        .end(end);
      if (failure || !isLastStep(kind, step)) return;
      root = ids;
      const span = tracer.startSpan(
        kind,
        { startTime: new Date(at ?? end), attributes: { ...attributes, 'tenantry.actor': actor.name } },
        ROOT_CONTEXT,
      );
      root = undefined;
      span.setStatus(statusOf(verdict)).end(end);
    },
    close: () => provider.shutdown().catch(() => {}),
  };
}
