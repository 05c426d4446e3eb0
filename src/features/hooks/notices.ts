import type { StepContext } from '../../activities/context.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { NOTICE_WORKFLOW } from '../../tenant/operation.js';
import { digestOf } from './due.js';
import type { HookEvent, HookEventName } from './payloads.js';

interface Notice {
  message: string;
  /** Tells this occasion from others of the same event for this tenant. */
  occasion: string;
  request?: string;
}

/**
 * Stores an event for each Hook that listens for it, as a ConfigMap that a workflow of its own delivers and deletes. So it
 * outlasts Temporal's database, and holds nothing up. Call it before the write that it tells of.
 */
export async function notify(
  { kube: { hub }, operation }: StepContext,
  event: HookEventName,
  { message, occasion, request }: Notice,
): Promise<void> {
  const { tenant: name, uid, listeners = [] } = operation;
  for (const { name: hook } of listeners.filter(({ events }) => events.includes(event))) {
    // The client loads the steps too, and has no use for Temporal's activity library.
    const [{ ownQueue }, { ensureRunning }] = await Promise.all([
      import('../../platform/temporal/own-queue.js'),
      import('../../tenant/temporal/start.js'),
    ]);
    const [queue, id] = [ownQueue(), digestOf([uid, hook, event, occasion])];
    const body: HookEvent = {
      specversion: '1.0',
      id,
      source: `/${queue.taskQueue}`,
      type: `io.tenantry.tenant.${event}`,
      subject: name,
      time: new Date().toISOString(),
      datacontenttype: 'application/json',
      data: { event, tenant: { name, uid }, message, request },
    };
    const labels = { [Label.managedBy]: 'tenantry', [Label.owed]: 'notice' };
    const metadata = { name: `${name}.notice-${id}`, namespace: SYSTEM_NAMESPACE, labels };
    const data = { hook, event: JSON.stringify(body) };
    await hub.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }).catch(tolerate(409));
    // Otherwise the sweep starts it.
    await ensureRunning(queue, metadata.name, NOTICE_WORKFLOW, 'normal').catch(() => {});
  }
}
