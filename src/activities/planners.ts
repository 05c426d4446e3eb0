import { randomBytes } from 'node:crypto';
import { type Change, type ChangeSet, listChange, listRevoked } from '../platform/change-set.js';
import { messageOf } from '../platform/errors.js';
import { ApiError, hasStatus, tolerate } from '../platform/kube/errors.js';
import { pathOf } from '../platform/kube/kinds.js';
import type { Kube } from '../platform/kube/kube.js';
import { identify, type KubeObject } from '../platform/kube/objects.js';
import { pace } from '../platform/pace.js';
import { inParallel } from '../platform/parallel.js';
import { summarize } from '../tenant/compare.js';
import type { PlanContext, Planner, Snapshot, Write } from '../tenant/snapshot.js';
import { isChange } from '../tenant/write.js';
import { countWrites } from './progress.js';
import type { Recorder } from './recorder.js';

async function send(given: Kube, write: Write): Promise<KubeObject> {
  const { action, object, resource, replaces, touch, subresource, patch } = write;
  const kube = resource ? given.with({ strict: true }) : given;
  if (patch) {
    const path = pathOf(resource ?? object.kind, object.metadata.namespace, object.metadata.name);
    return kube.request('PATCH', path, { body: patch, contentType: 'application/json-patch+json' });
  }
  // What a user wrote may be refused, and that must show before the object that works is gone.
  if (replaces && write.tryFirst) await kube.with({ dryRun: true }).create(object, resource).catch(tolerate(403, 409));
  if (replaces) await kube.delete(replaces, resource);
  if (action === 'created' || action === 'recreated') return kube.create(object, resource);
  if (action === 'configured' || touch) return kube.replace(object, subresource, resource);
  if (action === 'deleted') await kube.delete(object, resource);
  return object;
}

/** Carries out one decision, and gives the object as stored. */
export async function execute(kube: Kube, write: Write): Promise<KubeObject> {
  try {
    return await send(kube, write);
  } catch (error) {
    if (error instanceof ApiError) error.message = `${identify(write.object)}: ${error.message}`;
    throw error;
  }
}

export interface PlannedChanges extends ChangeSet {
  step: string;
  /** Absent for the management cluster. */
  cluster?: string;
}

export const changeOf = ({ action, object, detail }: Write): Change => ({ action, object: identify(object), detail });

export const changesIn = (writes: Write[]): Change[] => writes.filter(isChange).map(changeOf);

export function addChange(set: ChangeSet, write: Write): void {
  if (write.action === 'unchanged') set.unchanged += 1;
  else listChange(set, changeOf(write));
}

export function collect(step: string, writes: Write[]): PlannedChanges {
  const planned: PlannedChanges = { step, changes: [], unchanged: 0 };
  for (const write of writes) addChange(planned, write);
  return planned;
}

export const writesAnything = ({ changes }: ChangeSet): boolean => changes.some(({ action }) => action !== 'skipped');

async function decide(planner: Planner, snapshot: Snapshot, context: PlanContext): Promise<Write[]> {
  const writes: Write[] = [];
  for (const some of planner(snapshot, context)) {
    if (!Array.isArray(some)) writes.push(some);
    else {
      for (const write of some) writes.push(write);
      await pace();
    }
  }
  return writes;
}

async function executeRecorded(kube: Kube, write: Write, recorder: Recorder): Promise<KubeObject> {
  const make = (): Promise<KubeObject> => execute(kube, write);
  if (write.replaces) return recorder.recordAll([changeOf(write)], make);
  if (isChange(write)) return recorder.record(changeOf(write), make);
  const stored = await make();
  addChange(recorder.changes, write);
  return stored;
}

/** Runs planners in order and sends their writes. Each planner sees in the snapshot what the one before it did. */
export async function applyPlanners(
  kube: Kube,
  snapshot: Snapshot,
  planners: readonly Planner[],
  recorder: Recorder,
  { freshId = randomBytes(8).toString('hex'), now, ...given }: Partial<PlanContext> = {},
): Promise<void> {
  const { changes } = recorder;
  for (const planner of planners) {
    const context = { now: now ?? new Date(), freshId, ...given };
    const writes = await decide(planner, snapshot, context);
    const count = countWrites(changes, writes);
    if (writes.some(isChange)) await recorder.announce(changesIn(writes));
    await inParallel(writes, async (write) => {
      try {
        snapshot.record(write, await executeRecorded(kube, write, recorder));
        if (write.revokes) listRevoked(changes, write.revokes);
      } catch (error) {
        if (!write.optional || !hasStatus(error, 403, 404, 409, 422)) throw error;
        addChange(changes, { ...write, action: 'skipped', detail: summarize([messageOf(error)]) });
      }
      count(write);
    });
  }
}

interface Rehearsal extends Partial<PlanContext> {
  /** What the API server would store for a write, where later planners need something that it fills in. */
  asStored?: (write: Write) => KubeObject;
}

/** Runs planners as `applyPlanners` does, but only records their writes in the snapshot. This serves `plan` and repair. */
export async function rehearse(
  snapshot: Snapshot,
  planners: readonly Planner[] = [],
  { now = new Date(), freshId = 'new', fence, asStored }: Rehearsal = {},
): Promise<Write[]> {
  const writes: Write[] = [];
  for (const planner of planners)
    for (const write of await decide(planner, snapshot, { now, freshId, fence })) {
      snapshot.record(write, asStored?.(write));
      if (writes.push(write) % 256 === 0) await pace();
    }
  return writes;
}
