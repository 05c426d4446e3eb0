import type { StepContext } from '../../activities/context.js';
import { defineSteps } from '../../activities/define-step.js';
import { recordEvent } from '../../activities/events.js';
import { changeOf } from '../../activities/planners.js';
import { Superseded } from '../../platform/temporal/failures.js';
import { amendedStatus } from '../../tenant/status/report.js';
import { notify } from '../hooks/notices.js';
import { claimExpiry, expiryDue, expiryNotice, hasPassed, isNear, tenantExpiry } from './state.js';

async function warn(context: StepContext, message: string, occasion: string): Promise<void> {
  await recordEvent(context, 'Warning', 'Expiring', message);
  await notify(context, 'Expiring', { message, occasion });
}

async function announceExpiry(context: StepContext): Promise<void> {
  const tenant = await context.tenant();
  const announcedExpiry = tenantExpiry(tenant) ?? '';
  await warn(context, expiryNotice({ ...tenant, status: { announcedExpiry } }) ?? '', announcedExpiry);
  await context.writeStatus((live) => amendedStatus(live, { announcedExpiry }, ['Expiring'], new Date()));
}

/** The deletion names the version that was read, so an extension that comes first wins. */
function expireTenant(context: StepContext): Promise<void> {
  return context.racing(async () => {
    context.forget();
    const tenant = await context.tenant();
    if (expiryDue(tenant, new Date()) !== 'expire') throw new Superseded("the Tenant doesn't ask for this");
    const detail = `its time was up at ${tenantExpiry(tenant)}`;
    await recordEvent(context, 'Warning', 'Expired', detail);
    await context.recorder.record(changeOf({ action: 'deleted', object: tenant.stored, detail }), () =>
      context.kube.delete(tenant.stored),
    );
    context.forget();
  });
}

/** Goes before the write that gives those claims their condition. */
export async function announceClaimExpiry(context: StepContext): Promise<void> {
  const { claims, open } = await context.snapshot();
  const now = new Date();
  for (const claim of claims.filter(({ metadata }) => open.includes(metadata.name) && !metadata.deletionTimestamp)) {
    const [{ metadata, status }, time] = [claim, claimExpiry(claim)];
    const isAnnounced = status?.expiresAt === time && status?.conditions?.some(({ type }) => type === 'Expiring');
    if (isNear(time, now) && !hasPassed(time, now) && !isAnnounced)
      await warn(
        context,
        `the namespace ${metadata.name} is deleted at ${time}, unless it is extended`,
        `${metadata.uid} ${time}`,
      );
  }
}

export const expirySteps = defineSteps({
  announceExpiry: {
    summary: 'Says a day ahead that the tenant will expire, by a condition and an Event.',
    run: announceExpiry,
  },
  expireTenant: {
    summary: 'Deletes a Tenant whose time is up.',
    run: expireTenant,
  },
});
