import { readPolicies } from '../features/approvals/coverage.js';
import { checkApprovals } from '../features/approvals/steps.js';
import { assignClass } from '../features/classes/activities.js';
import { readOwedCalls } from '../features/hooks/activities.js';
import { readHooks } from '../features/hooks/due.js';
import type { Hook } from '../features/hooks/schema.js';
import type { Kube } from '../platform/kube/kube.js';
import { readIntent } from '../tenant/intent.js';
import { onMemberCluster } from '../tenant/on-cluster.js';
import type { Actor } from '../tenant/operation.js';

export interface WholeIntent extends Awaited<ReturnType<typeof readIntent>> {
  awaitsClass: boolean;
  hooks: Hook[];
  calls: Awaited<ReturnType<typeof readOwedCalls>>;
  /** Who has asked for an approval, or decided on one, since the last review. */
  reviewer?: Actor;
}

/** What a tenant is to get follows from its object alone only once that has its class and its approval policies. */
export async function readWholeIntent(
  kube: Kube,
  name: string,
  { verify, skipReview }: { verify: boolean; skipReview?: boolean },
): Promise<WholeIntent> {
  for (;;) {
    const [intent, policies, hooks, calls] = await Promise.all([
      readIntent(kube, name),
      readPolicies(kube),
      readHooks(kube),
      kube.settings.member ? { listed: false, owed: false } : readOwedCalls(kube, name),
    ]);
    const { tenant } = intent;
    const assignment = tenant && !onMemberCluster(tenant) && (await assignClass(kube, tenant.stored));
    if (assignment === 'assigned') continue;
    const mayHaveRequests = verify || policies.length > 0 || tenant?.stored.status?.approvals !== undefined;
    const reviewer = tenant && mayHaveRequests ? await checkApprovals(kube, tenant.stored, policies) : undefined;
    if (reviewer !== 'changed')
      return {
        ...intent,
        hooks,
        calls,
        awaitsClass: assignment === 'awaited',
        reviewer: skipReview ? undefined : reviewer,
      };
  }
}
