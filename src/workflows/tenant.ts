import { defineSearchAttributeKey } from '@temporalio/common';
import { condition, continueAsNew, upsertSearchAttributes, uuid4, workflowInfo } from '@temporalio/workflow';
import {
  FailureType,
  SearchAttribute,
  type Operation,
  type StepResult,
  type TenantWorkflowInput,
} from '../model/operation.js';
import { attempt, failureOf, once, persistently, readPersistently, unless } from './attempts.js';
import { Inbox } from './inbox.js';
import { perform, type RunStep } from './operations.js';

/** Temporal allows one new run a second for each id, so a run stays a moment for whatever follows. */
const LINGER = '3 s';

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

function stepsOf(operation: Operation, inbox: Inbox): RunStep {
  return (step, ending) => {
    const patient = (): Promise<StepResult> =>
      unless(
        () => inbox.hasNews,
        () => persistently[step](operation, ending),
      );
    return operation.large || step.startsWith('await')
      ? patient()
      : attempt(() => once[step](operation, ending), patient);
  };
}

/** Does what is due. False means that a newer request cut it short. */
async function answer(name: string, inbox: Inbox): Promise<boolean> {
  const query = { name, id: uuid4(), ...inbox.open() };
  try {
    const { operation, revision } = await attempt(
      () => once.readRequest(query),
      () =>
        unless(
          () => false,
          () => readPersistently(query),
        ),
    );
    inbox.workingOn(revision);
    if (operation) {
      tag(operation);
      await perform(operation, stepsOf(operation, inbox));
    }
  } catch (error) {
    if (failureOf(error, FailureType.superseded)) return false;
    throw error;
  }
  inbox.finished();
  return true;
}

/** One run at a time for each tenant. It starts when there is work and ends when the tenant is settled. */
export async function tenant({ name, verify = false }: TenantWorkflowInput): Promise<void> {
  const inbox = new Inbox(verify);
  for (;;) {
    if (await answer(name, inbox)) {
      await condition(() => inbox.hasNews, LINGER);
      // No await may come between this look at the inbox and the return.
      if (!inbox.hasNews) return;
    }
    // The new run begins by reading the Tenant, which answers every look but one to verify.
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof tenant>({ name, verify: inbox.verify });
  }
}
