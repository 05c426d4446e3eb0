import type { StepContext } from '../../activities/context.js';
import { defineSteps, fromSpec } from '../../activities/define-step.js';
import { explainBlockers } from '../../platform/kube/blockers.js';
import { Terminal, waitingFor } from '../../platform/temporal/failures.js';
import { firstIssue } from '../../tenant/check-spec.js';
import { statusReason, type Report } from '../../tenant/status/reason.js';
import { reportedStatus, workingPhase } from '../../tenant/status/report.js';
import { planEmptiedBindings, planRevocation } from '../access/revocation.js';
import { planClaimCount, planClaimVerdicts } from '../self-service/deleted-claims.js';
import { planClaimGrants, planClaimHolds, planClaimsHome } from '../self-service/plan.js';
import { planNamespaces, terminatingNamespaces } from './plan.js';

/** The first step that gives anything, so it is the one to refuse a spec that got past the API server's checks. */
export async function ensureNamespaces(context: StepContext): Promise<{ unfinished?: boolean }> {
  const snapshot = await context.snapshot();
  const issue = await firstIssue(snapshot.tenant);
  if (issue) throw new Terminal(`${issue.path.join('.')}: ${issue.message}`);
  if (!snapshot.cluster)
    throw waitingFor([`Cluster/${context.kube.cluster}, which "tenantry install" or "tenantry cluster add" creates`]);

  await fromSpec(context.converge());
  const after = await context.snapshot();
  return terminatingNamespaces(after).length + after.purged.length > 0 ? { unfinished: true } : {};
}

/** Comes after all other steps, so that a namespace that can't go holds up nothing else. A renewal ends the wait early. */
export async function awaitNamespaces(context: StepContext): Promise<void> {
  if (statusReason(await context.tenant()) !== 'Waiting') {
    const report: Report = {
      phase: workingPhase(context.operation),
      reason: 'Waiting',
      message: `waiting for a deleted namespace to go${context.operation.kind === 'purge' ? '' : ', to make it again'}`,
    };
    await context.writeStatus((tenant) => reportedStatus(tenant, report, new Date()));
  }
  const going = await context.settle(async () => {
    context.forget();
    const snapshot = await context.snapshot();
    return snapshot.issuance && new Date(snapshot.issuance.renewAt) <= new Date()
      ? []
      : terminatingNamespaces(snapshot);
  });
  if (going.length > 0)
    throw waitingFor((await explainBlockers(context.kube, going)).map((blocker) => `${blocker} to go`));
}

export const namespaceSteps = defineSteps({
  ensureNamespaces: {
    summary: 'Creates or adopts the namespaces of the spec, and decides claims.',
    planners: [
      planClaimsHome,
      planClaimCount,
      planClaimVerdicts,
      planClaimHolds,
      planClaimGrants,
      planNamespaces,
      // A namespace that has just been adopted may hold what Tenantry made for an earlier owner.
      planRevocation,
      planEmptiedBindings,
    ],
    reads: [
      { kind: 'Namespace', scope: 'cluster', names: ({ named, inventory }) => [...named, ...inventory.released] },
    ],
    run: ensureNamespaces,
  },
  awaitNamespaces: {
    summary: 'Waits for a deleted namespace to go, so that it can be made again.',
    mode: 'regular',
    run: awaitNamespaces,
  },
});
