import type { StepContext } from '../../activities/context.js';
import { defineSteps } from '../../activities/define-step.js';
import { Superseded, waitingFor } from '../../platform/temporal/failures.js';
import { accessDue } from '../../tenant/additions.js';
import { endGrants } from '../access/steps.js';
import { readAssignment } from './read.js';

/** It never ends well: once the class is there, the operation starts over with it. */
export async function awaitClass(context: StepContext): Promise<never> {
  const tenant = await context.tenant();
  const { awaits } = await readAssignment(context.kube.hub, tenant.stored);
  if (!awaits) throw new Superseded('its class is there');
  if (accessDue(tenant, new Date()) === 'end-access') await endGrants(context);
  throw waitingFor([awaits]);
}

export const classSteps = defineSteps({
  awaitClass: {
    summary: 'Waits for the class that the tenant names, and meanwhile only ends the grants whose time is up.',
    mode: 'regular',
    run: awaitClass,
  },
});
