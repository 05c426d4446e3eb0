import { toTimestamp } from '../platform/duration.js';
import type { Kube } from '../platform/kube/kube.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { restartOnRace } from '../platform/rbac/index.js';
import { canonical } from '../tenant/compare.js';
import { LOCAL_CLUSTER } from '../tenant/names.js';
import type { Condition } from '../tenant/status/schema.js';
import { createEvent } from './events.js';

/** For an object whose status has only one condition. */
export function soleCondition(
  { metadata, status }: KubeObject & { status?: { conditions?: Condition[] } },
  { type, holds, reason, message }: { type: string; holds: boolean; reason: string; message: string },
  now: Date,
): Condition[] {
  const value = holds ? 'True' : 'False';
  const since = status?.conditions?.find((earlier) => earlier.status === value)?.lastTransitionTime;
  const lastTransitionTime = since ?? toTimestamp(now);
  return [
    {
      type,
      status: value,
      reason,
      message: message.slice(0, 1000),
      observedGeneration: metadata.generation,
      lastTransitionTime,
    },
  ];
}

/** Writes the status of a Cluster or a DataStore, with an Event for a new reason, unless its spec has changed since it was read. */
export function reportState<Status extends { conditions?: Condition[] }>(
  management: Kube,
  { kind, metadata: { name, uid, generation } }: KubeObject,
  fields: Status,
  reason: string,
  message: string,
): Promise<void> {
  return restartOnRace(async () => {
    const live = await management.get<KubeObject & { status?: Status }>(kind, name);
    if (!live || live.metadata.uid !== uid || live.metadata.generation !== generation) return;
    const holds = reason === 'Ready';
    const status = {
      ...live.status,
      ...fields,
      conditions: soleCondition(live, { type: 'Ready', holds, reason, message }, new Date()),
    };
    if (canonical(status) === canonical(live.status)) return;
    if (!(kind === 'Cluster' && name === LOCAL_CLUSTER) && live.status?.conditions?.[0]?.reason !== reason)
      await createEvent(management, {
        about: { kind, name, uid },
        occasion: live.metadata.resourceVersion ?? '',
        type: holds || reason === 'Preparing' ? 'Normal' : 'Warning',
        reason,
        message,
      });
    await management.replace({ ...live, status }, 'status');
  });
}
