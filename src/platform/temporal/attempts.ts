import { defaultPayloadConverter, optionalTsToDate } from '@temporalio/common';
import type { temporal } from '@temporalio/proto';
import type { ChangeSet } from '../change-set.js';

export type HistoryEvent = temporal.api.history.v1.IHistoryEvent;
type Payloads = temporal.api.common.v1.IPayloads | null | undefined;
type Failure = temporal.api.failure.v1.IFailure | null | undefined;

/** One activity, local or regular, as a run's history tells it. */
export interface Attempt {
  activity: string;
  /** Of a regular one: its arguments, which are decoded only when they are asked for. */
  input?: (index: number) => unknown;
  /** Absent for a local one. */
  activityId?: string;
  /** A run numbers its activities as it starts them. */
  number: number;
  eventId: number;
  at: Date;
  endedAt?: Date;
  tries: number;
  result?: unknown;
  failure?: { type: string; message: string; changes?: ChangeSet };
  /** Of a regular activity that was retried. */
  lastFailure?: string;
  cancelled?: boolean;
  /** Of one that is running. */
  progress?: string;
}

export function decode<T>(payloads: Payloads): T | undefined {
  const [payload] = payloads?.payloads ?? [];
  return payload && defaultPayloadConverter.fromPayload<T>(payload);
}

export function readFailure(failure: Failure): Attempt['failure'] {
  if (!failure) return undefined;
  // The server wraps a failure that it has cut short in one of its own, which says only that.
  if ((failure.activityFailureInfo ?? failure.serverFailureInfo) && failure.cause) return readFailure(failure.cause);
  const info = failure.applicationFailureInfo;
  return { type: info?.type ?? '', message: failure.message ?? '', changes: decode<ChangeSet>(info?.details) };
}

function localAttempt(
  marker: temporal.api.history.v1.IMarkerRecordedEventAttributes,
  at: Date,
  eventId: number,
): Attempt {
  const data = decode<{ activity_type: string; seq: number }>(marker.details?.data);
  return {
    activity: data?.activity_type ?? '',
    number: data?.seq ?? 0,
    eventId,
    at,
    endedAt: at,
    tries: 1,
    result: decode(marker.details?.result),
    failure: readFailure(marker.failure),
  };
}

export function readAttempts(events: HistoryEvent[]): Attempt[] {
  const attempts = new Map<string, Attempt>();
  for (const event of events) {
    const at = optionalTsToDate(event.eventTime) ?? new Date(0);
    const amend = (
      about: { scheduledEventId?: HistoryEvent['eventId'] } | null | undefined,
      fields: () => Partial<Attempt>,
    ): void => {
      if (about) Object.assign(attempts.get(String(about.scheduledEventId)) ?? {}, fields());
    };
    const marker = event.markerRecordedEventAttributes;
    const scheduled = event.activityTaskScheduledEventAttributes;
    const started = event.activityTaskStartedEventAttributes;
    const completed = event.activityTaskCompletedEventAttributes;
    const failed = event.activityTaskFailedEventAttributes ?? event.activityTaskTimedOutEventAttributes;
    if (marker?.markerName === 'core_local_activity')
      attempts.set(String(event.eventId), localAttempt(marker, at, Number(event.eventId)));
    if (scheduled)
      attempts.set(String(event.eventId), {
        activity: scheduled.activityType?.name ?? '',
        input: (index) => decode({ payloads: scheduled.input?.payloads?.slice(index) }),
        activityId: scheduled.activityId ?? '',
        number: Number(scheduled.activityId),
        eventId: Number(event.eventId),
        at,
        tries: 1,
      });
    amend(started, () => ({ tries: started?.attempt ?? 1, lastFailure: readFailure(started?.lastFailure)?.message }));
    amend(completed, () => ({ endedAt: at, result: decode(completed?.result) }));
    amend(failed, () => ({ endedAt: at, failure: readFailure(failed?.failure) }));
    amend(event.activityTaskCancelRequestedEventAttributes, () => ({ endedAt: at, cancelled: true }));
  }
  // Local activities that ran side by side are recorded as they end.
  return [...attempts.values()].sort((a, b) => a.number - b.number);
}

export interface Signalled<T> {
  eventId: number;
  at: Date;
  payload: T;
}

export function readSignals<T>(events: HistoryEvent[], name: string): Signalled<T>[] {
  return events.flatMap(({ workflowExecutionSignaledEventAttributes: signal, eventId, eventTime }) => {
    const payload = signal?.signalName === name && decode<T>(signal.input);
    return payload ? [{ eventId: Number(eventId), at: optionalTsToDate(eventTime) ?? new Date(0), payload }] : [];
  });
}

/** The ids of the events that end a workflow task which had begun, and whose local activities are so unrecorded. */
export function readLostTasks(events: HistoryEvent[]): number[] {
  return events
    .filter(
      (event) =>
        Number((event.workflowTaskTimedOutEventAttributes ?? event.workflowTaskFailedEventAttributes)?.startedEventId) >
        0,
    )
    .map(({ eventId }) => Number(eventId));
}
