import { FieldManager } from '../model/names.js';
import type { ObjectReference } from '../model/objects.js';
import type { RequestReading, StepResult } from '../model/operation.js';
import { awaitDeletion } from './await-deletion.js';
import { checkDeletion, onDeletion } from './check-deletion.js';
import { deleteClusterObjects, deleteDefinitions } from './delete-cluster-objects.js';
import { deleteNamespaces, prune } from './delete-namespaces.js';
import type { Dependencies } from './dependencies.js';
import { ensureFinalizer } from './ensure-finalizer.js';
import { awaitNamespaces, ensureNamespaces } from './ensure-namespaces.js';
import { ensureQuota } from './ensure-quota.js';
import { holdData } from './hold-data.js';
import { issueCredentials } from './issue-credentials.js';
import { Memory } from './memory.js';
import type { Pass } from './pass.js';
import { readRequest, type RequestQuery } from './read-request.js';
import { recordPause } from './record-pause.js';
import { recreateTenant } from './recreate-tenant.js';
import { releaseClusterObjects } from './release-cluster-objects.js';
import { releaseFinalizer } from './release-finalizer.js';
import { removeStrays } from './remove-strays.js';
import { reportStatus, type Ending } from './report-status.js';
import { fromSpec, toActivity, type Step } from './step.js';
import { sweepTenants } from './sweep.js';

export type { Dependencies, StepReport } from './dependencies.js';

/** A step with no logic beyond its planners needs no file of its own. */
const STEPS = {
  ensureFinalizer,
  recordInventory: (pass: Pass) => pass.converge('recordInventory'),
  revokeAccess: (pass: Pass) => pass.converge('revokeAccess'),
  ensureNamespaces,
  ensureLimits: (pass: Pass) => fromSpec(pass.converge('ensureLimits')),
  ensureNetworkPolicies: (pass: Pass) => fromSpec(pass.converge('ensureNetworkPolicies')),
  ensureQuota,
  ensureAccess: (pass: Pass) => fromSpec(pass.converge('ensureAccess')),
  issueCredentials,
  prune,
  awaitNamespaces,
  reportStatus,
  recordPause,
  checkDeletion,
  holdData,
  deleteDefinitions: onDeletion(deleteDefinitions, 'Delete'),
  deleteClusterObjects: onDeletion(deleteClusterObjects, 'Delete'),
  deleteNamespaces: onDeletion(deleteNamespaces, 'Delete'),
  awaitDeletion: onDeletion(awaitDeletion, 'Delete'),
  releaseClusterObjects: onDeletion(releaseClusterObjects, 'Retain'),
  releaseNamespaces: onDeletion((pass) => pass.converge('releaseNamespaces'), 'Retain'),
  deleteRecords: onDeletion((pass) => pass.converge('deleteRecords')),
  releaseFinalizer,
  recreateTenant,
};

export type StepName = keyof typeof STEPS;

export type Activities = Record<StepName, Step<Ending>> & {
  readRequest: (query: RequestQuery) => Promise<RequestReading>;
  removeStrays: (name: string, suspects: ObjectReference[]) => Promise<StepResult>;
  sweepTenants: () => Promise<number>;
};

export function createActivities(given: Dependencies): Activities {
  const dependencies = { ...given, kube: given.kube.with({ fieldManager: FieldManager.worker }) };
  const memory = new Memory();
  const steps = Object.entries(STEPS).map(([name, body]) => [name, toActivity<Ending>(dependencies, memory, body)]);
  return {
    ...(Object.fromEntries(steps) as Record<StepName, Step<Ending>>),
    readRequest: (query) => readRequest(dependencies.kube.with({ timeoutMs: 4000 }), memory, query),
    removeStrays: (name, suspects) => removeStrays(dependencies.kube, name, suspects),
    sweepTenants: () => sweepTenants(dependencies.kube),
  };
}
