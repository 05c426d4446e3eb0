import { defineSearchAttributeKey } from '@temporalio/common';
import { condition, continueAsNew, upsertSearchAttributes, uuid4, workflowInfo } from '@temporalio/workflow';
import { FailureType } from '../platform/temporal/failure-type.js';
import { SearchAttribute, type Operation, type OperationKind, type TenantWorkflowInput } from '../tenant/operation.js';
import { failureOf, localFirst, unless } from './attempts.js';
import { Inbox } from './inbox.js';
import { perform } from './operations.js';
import { RepairConflicts } from './repair-conflicts.js';
import { localOnce, retryFor20Seconds, retryWithoutHeartbeat } from './retry-policies.js';
import { TemporalStepRunner } from './temporal-step-runner.js';

/** Temporal allows one new run a second for each id, so a run stays a moment for whatever follows. */
const LINGER = '3 s';
/** Long enough to see whether something else undoes the repair. */
const LINGER_AFTER_REPAIR = '15 s';

/** More may be due after these: they go ahead of another operation, or make a new Tenant. */
const GOES_AHEAD: OperationKind[] = [
  'pause',
  'backup',
  'renew-certificates',
  'restore',
  'review',
  'record',
  'announce-expiry',
  'expire',
];

const tenantKey = defineSearchAttributeKey(SearchAttribute.tenant, 'KEYWORD');
const operationKey = defineSearchAttributeKey(SearchAttribute.operation, 'KEYWORD_LIST');

/** A run has the tenant's attribute only where the attributes are registered; setting one that isn't would wedge it. */
function tag({ kind }: Operation): void {
  const attributes = workflowInfo().typedSearchAttributes;
  const known = attributes.get(operationKey) ?? [];
  if (!attributes.get(tenantKey) || known.includes(kind)) return;
  upsertSearchAttributes([
    { key: operationKey, value: [...new Set([...known, kind, ...(kind === 'finalize' ? ['delete'] : [])])] },
  ]);
}

/** This gives up after a while, since the tenant's own steps wait behind it. */
async function removeLateCreates(name: string, inbox: Inbox): Promise<void> {
  const objects = inbox.lateCreates.splice(0);
  if (objects.length > 0)
    await localFirst(
      () => localOnce.removeStrays(name, objects),
      () => retryFor20Seconds.removeStrays(name, objects),
    ).catch(() => {});
}

/** Does what is due. False means that more may be: a newer request cut it short, or it was one of `GOES_AHEAD`. */
async function reconcile(name: string, inbox: Inbox, conflicts: RepairConflicts): Promise<boolean> {
  await removeLateCreates(name, inbox);
  const query = { name, id: uuid4(), ...inbox.open(), skipReview: inbox.hasJustReviewed || undefined };
  let ended = false;
  try {
    const { operation, revision, ...request } = await localFirst(
      () => localOnce.readRequest(query),
      () =>
        unless(
          () => false,
          () => retryWithoutHeartbeat.readRequest(query),
        ),
    );
    inbox.workingOn(revision);
    inbox.hasJustReviewed = operation?.kind === 'review' && !inbox.hasNews;
    if (operation) {
      tag(operation);
      await perform(new TemporalStepRunner(operation, request, () => ended || inbox.hasNews), operation, conflicts);
    } else if (conflicts.contested.length > 0) conflicts.clear();
    inbox.finished();
    return !operation || !GOES_AHEAD.includes(operation.kind);
  } catch (error) {
    if (failureOf(error, FailureType.superseded)) return false;
    throw error;
  } finally {
    // Hooks are called side by side, and one may end the operation for all.
    ended = true;
  }
}

/** One run at a time for each tenant. It starts when there is work and ends when the tenant is settled. */
export async function tenant(input: TenantWorkflowInput): Promise<void> {
  const { name } = input;
  const inbox = new Inbox(input);
  const conflicts = new RepairConflicts(input.fights);
  for (;;) {
    const settled = await reconcile(name, inbox, conflicts);
    if (conflicts.contested.length > 0) await condition(() => inbox.hasRequest, conflicts.pauseMs);
    else if (settled) {
      await condition(() => inbox.hasNews, conflicts.recent ? LINGER_AFTER_REPAIR : LINGER);
      // No await may come between this look at the inbox and the return.
      if (!inbox.hasNews) return;
    }
    // The new run begins by reading the Tenant, which answers every plain signal.
    if (workflowInfo().continueAsNewSuggested) {
      await continueAsNew<typeof tenant>({
        name,
        verify: inbox.verify,
        suspects: inbox.lateCreates,
        fights: conflicts.counts,
      });
    }
  }
}
