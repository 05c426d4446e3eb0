import { unpack } from '../../platform/packed.js';
import type { Attempt, Signalled } from '../../platform/temporal/attempts.js';
import {
  keyOfOperation,
  type Announcement,
  type Operation,
  type RequestReading,
  type StepResult,
} from '../../tenant/operation.js';
import { lateCreateRemoval } from '../repair/state.js';
import { addAnnounced, dropAnswered } from './announced.js';
import type { OperationRecord, TenantChanges } from './schema.js';
import { addAttempt, addIdleSteps, stepNameOf } from './step-records.js';

export interface Run {
  workflowId: string;
  runId: string;
  open: boolean;
  announcements?: Signalled<Announcement>[];
  /** The ids of the events at which a workflow task was lost. */
  lostTasks?: number[];
}

function begin(
  { id, tenant, cluster, uid, kind, generation, revision, actor, class: assigned }: Operation,
  startedAt: string,
  { workflowId, runId }: Run,
): OperationRecord {
  return {
    id,
    tenant,
    ...(cluster && { cluster }),
    uid,
    operation: kind,
    generation,
    revision,
    actor,
    ...(assigned && { class: { name: assigned.name, revision: assigned.revision, author: assigned.author } }),
    outcome: 'running',
    startedAt,
    durationMs: 0,
    workflowId,
    runId,
    steps: [],
  };
}

/** A record, and where its run's history tells of it. */
interface Told {
  record: OperationRecord;
  key: string;
  eventId: number;
  idle?: RequestReading['idle'];
  /** The steps of which an attempt gave no whole report. */
  unreported: Set<string>;
  /** A workflow task was lost during it, with the reports of any number of steps. */
  lost?: boolean;
}

function readOperations(attempts: Attempt[], run: Run, now: Date): Told[] {
  const all: Told[] = [];
  const cutShort = (): void => {
    const last = all.at(-1)?.record;
    if (last?.outcome === 'running') last.outcome = 'interrupted';
  };
  const open = (operation: Operation, at: string, { eventId }: Attempt, idle?: Told['idle']): number =>
    all.push({
      record: begin(operation, at, run),
      key: keyOfOperation(operation),
      eventId,
      idle,
      unreported: new Set(),
    });
  for (const attempt of attempts) {
    const result = attempt.result as StepResult | undefined;
    if (attempt.activity === 'readRequest') {
      cutShort();
      const { operation, at, idle } = (attempt.result ?? {}) as RequestReading;
      if (operation) open(operation, at, attempt, idle);
      continue;
    }
    if (attempt.activity === 'removeStrays') {
      if (!result?.changes.length) continue;
      cutShort();
      open(lateCreateRemoval(run, attempt.number), result.startedAt, attempt);
    }
    const told = all.at(-1);
    // Choosing what is next is no step to an operator, unless it gets stuck.
    const isChoice = attempt.activity === 'chooseChore' && (result ?? !attempt.failure);
    if (!told || (isChoice && told.record.steps.at(-1)?.step !== attempt.activity)) continue;
    addIdleSteps(told.record, told.idle, attempt);
    addAttempt(told.record, attempt, now);
    const report = result ?? attempt.failure?.changes;
    if (!report || report.incomplete) told.unreported.add(stepNameOf(attempt));
  }
  if (!run.open) cutShort();
  return all;
}

const DELETE_STEPS = ['deleteRecords', 'releaseFinalizer'];

/** A finalize and the deletion that follows it are one operation to the workflow, and two to its readers. */
function splitDeletion(record: OperationRecord): OperationRecord[] {
  const steps = record.steps.filter(({ step }) => DELETE_STEPS.includes(step));
  const before = record.steps.filter(({ step }) => !DELETE_STEPS.includes(step));
  if (record.operation !== 'finalize' || steps.length === 0) return [record];
  const start = Date.parse(record.startedAt);
  const durationMs = Math.max(0, ...before.map((step) => Date.parse(step.startedAt) + step.durationMs - start));
  const startedAt = new Date(start + durationMs).toISOString();
  const { fields, gained, lost, access, baseline, ...bare } = record;
  return [
    { ...record, outcome: 'succeeded', message: undefined, durationMs, steps: before },
    {
      ...bare,
      id: `${record.id}/delete`,
      operation: 'delete',
      startedAt,
      durationMs: record.durationMs - durationMs,
      steps,
    },
  ];
}

/** An operation that only its announcements tell of. The next reading of the Tenant shows whether it got to its end. */
function lostOperation(
  { payload: { operation }, at, eventId }: Signalled<Announcement>,
  attempts: Attempt[],
  run: Run,
): Told {
  const record = begin({ ...operation, id: `${operation.id}/${eventId}` }, at.toISOString(), run);
  const next = attempts.find((one) => one.activity === 'readRequest' && one.eventId > eventId && one.result);
  const reading = next?.result as RequestReading | undefined;
  const ended = reading && !reading.operation && (reading.revision ?? operation.revision) === operation.revision;
  record.outcome = ended
    ? reading.failure
      ? 'failed'
      : 'succeeded'
    : reading || !run.open
      ? 'interrupted'
      : 'running';
  record.message = (ended && reading.failure) || "its steps' reports were lost, so it lists what they had announced";
  return { record, key: keyOfOperation(operation), eventId, lost: true, unreported: new Set() };
}

/** An operation that was begun again after a lost task began with that task, whose changes it lists. */
function backdate(record: OperationRecord, to: Date): void {
  const earlier = Date.parse(record.startedAt) - to.getTime();
  if (earlier > 0) Object.assign(record, { startedAt: to.toISOString(), durationMs: record.durationMs + earlier });
}

function addChanges(record: OperationRecord, changes: TenantChanges): void {
  const both = <T>(earlier: T[] = [], later: T[]): T[] => [
    ...new Map([...earlier, ...later].map((one) => [JSON.stringify(one), one])).values(),
  ];
  Object.assign(record, changes, {
    fields: both(record.fields, changes.fields),
    gained: both(record.gained, changes.gained),
    lost: both(record.lost, changes.lost),
    authors: both(record.authors, changes.authors),
  });
}

/** The operations of one run, oldest first. */
export function toRecords(attempts: Attempt[], run: Run, now = new Date()): OperationRecord[] {
  const { announcements = [], lostTasks = [] } = run;
  const all = readOperations(attempts, run, now);
  for (const announcement of announcements) {
    const { operation, steps, recorded } = announcement.payload;
    const known = all.find(({ key }) => key === keyOfOperation(operation));
    const told = known ?? lostOperation(announcement, attempts, run);
    if (!known) all.push(told);
    // A task that ran again has recorded the same change once more, or one that followed it.
    if (recorded) addChanges(told.record, unpack<TenantChanges>(recorded));
    if (announcement.eventId < told.eventId) backdate(told.record, announcement.at);
    const end = attempts.find(({ activity, eventId }) => activity === 'readRequest' && eventId > told.eventId)?.eventId;
    // A task that was lost just before the operation's reading may have begun it too, and may still be running.
    const start = attempts.findLast(({ eventId }) => eventId < told.eventId)?.eventId ?? -1;
    // A signal follows the workflow task during which it came, so one that precedes its operation is from a lost task.
    told.lost ||= announcement.eventId < told.eventId || lostTasks.some((id) => id > start && id < (end ?? Infinity));
    addAnnounced(told.record, steps, (step) => told.lost === true || told.unreported.has(step));
  }
  for (const { record } of all) dropAnswered(record);
  return all.sort((a, b) => a.eventId - b.eventId).flatMap(({ record }) => splitDeletion(record));
}
