import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Badge, type Tone } from '../../console/badge.js';
import { Changes } from '../../console/changes.js';
import { Notice } from '../../console/notice.js';
import { duration, Time, useNow } from '../../console/time.js';
import { countChanges } from '../../platform/change-set.js';
import type { OperationRecord, StepRecord } from './schema.js';
import { describeAuthors, describeChanges } from './state.js';

const PAGE_SIZE = 10;

const TONES: Record<StepRecord['state'] | OperationRecord['outcome'], Tone> = {
  succeeded: 'good',
  done: 'good',
  running: 'busy',
  waiting: 'warn',
  retrying: 'warn',
  failed: 'bad',
  interrupted: 'idle',
};

/** Where a step lies within its operation. */
function span(step: StepRecord, operation: OperationRecord): { marginLeft: string; width: string } {
  const percent = (ms: number): number => Math.min(100, Math.max(0, (100 * ms) / (operation.durationMs || 1)));
  const start = Math.min(98, percent(Date.parse(step.startedAt) - Date.parse(operation.startedAt)));
  return { marginLeft: `${start}%`, width: `${Math.min(100 - start, percent(step.durationMs))}%` };
}

function Step({ step, operation }: { step: StepRecord; operation: OperationRecord }): VNode {
  const { state, attempts, failures, changes } = step;
  const counts = countChanges([changes.length > 0 ? { ...step, unchanged: 0 } : step]);
  const remarks = [state !== 'done' && (step.progress ?? state), attempts > 1 && `${attempts} attempts`, counts];
  const remark = remarks.filter(Boolean).join(', ');
  const line = (
    <>
      <span class={`dot ${TONES[state]}`} />
      <span>{step.step}</span>
      <span class="muted small" title={remark}>
        {remark}
      </span>
      <span class={`span ${TONES[state]}`}>
        <span style={span(step, operation)} />
      </span>
      <span class="muted small">{duration(step.durationMs)}</span>
    </>
  );
  if (failures.length + changes.length === 0) return <div class="step">{line}</div>;
  return (
    <details open={state !== 'done' && failures.length > 0}>
      <summary class="step">{line}</summary>
      <div class="step-details">
        {failures.map((failure) => (
          <p class={`failure ${state === 'failed' ? 'bad' : 'warn'}`}>{failure}</p>
        ))}
        <Changes changes={changes} />
        {step.revoked && <p class="muted small">Taken out of these bindings: {step.revoked.join(', ')}</p>}
      </div>
    </details>
  );
}

/** No event comes when only time passes, so what is still going on is timed here. */
function asOf(now: number, record: OperationRecord): OperationRecord {
  if (record.outcome !== 'running') return record;
  const extend = <T extends StepRecord | OperationRecord>(record: T): T => ({
    ...record,
    durationMs: Math.max(record.durationMs, now - Date.parse(record.startedAt)),
  });
  const going = ({ state }: StepRecord): boolean => ['running', 'waiting', 'retrying'].includes(state);
  return { ...extend(record), steps: record.steps.map((step) => (going(step) ? extend(step) : step)) };
}

function Operation(props: { record: OperationRecord; open: boolean; named?: boolean; temporalUrl?: string }): VNode {
  const { open, temporalUrl } = props;
  const record = asOf(useNow(props.record.outcome === 'running' ? 1000 : undefined), props.record);
  const { operation, outcome, message, steps, workflowId, runId } = record;
  const saidByStep = steps.some(({ failures }) => failures.includes(message ?? ''));
  return (
    <details class="operation" open={open}>
      <summary>
        <span class="grow">
          {props.named && `${record.tenant}: `}
          <strong>{operation}</strong> {record.cluster && `on ${record.cluster} `}
          <span class="muted">by</span> {describeAuthors(record)}
        </span>
        <span class="muted small">
          {props.named ? new Date(record.startedAt).toLocaleString() : <Time at={record.startedAt} />}
        </span>
        <Badge tone={TONES[outcome]}>{outcome}</Badge>
      </summary>
      {outcome === 'failed' && message && !saidByStep && <Notice tone="bad">{message}</Notice>}
      <ul class="recorded small">
        {describeChanges(record).map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      {steps.map((step) => (
        <Step step={step} operation={record} />
      ))}
      <footer class="small">
        <span class="muted grow">
          Generation {record.generation} · {duration(record.durationMs)}
          {record.class &&
            ` · class ${record.class.name}, revision ${record.class.revision} by ${record.class.author.name}`}
        </span>
        {temporalUrl ? (
          <a
            href={`${temporalUrl}/workflows/${encodeURIComponent(workflowId)}/${runId}/history`}
            target="_blank"
            rel="noreferrer"
          >
            Open in Temporal
          </a>
        ) : (
          <span class="muted">Run {runId}</span>
        )}
      </footer>
    </details>
  );
}

/** With `named`, the operations are of several tenants. */
export function Timeline({
  operations,
  temporalUrl,
  named,
}: {
  operations: OperationRecord[];
  temporalUrl?: string;
  named?: boolean;
}): VNode {
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <>
      {operations.length === 0 && <p class="muted">No operations on record.</p>}
      {operations.slice(0, shown).map((record, index) => (
        <Operation key={record.id} record={record} open={index === 0} named={named} temporalUrl={temporalUrl} />
      ))}
      {operations.length > shown && <button onClick={() => setShown(shown + PAGE_SIZE)}>Show older</button>}
    </>
  );
}
