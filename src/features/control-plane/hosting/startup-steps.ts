import type { StepContext } from '../../../activities/context.js';
import { defineSteps, type StepBody } from '../../../activities/define-step.js';
import { applyPlanners } from '../../../activities/planners.js';
import { restartOnRace } from '../../../platform/rbac/index.js';
import { waitingFor } from '../../../platform/temporal/failures.js';
import { canonical } from '../../../tenant/compare.js';
import { isWell } from '../../../tenant/settled.js';
import { Snapshot } from '../../../tenant/snapshot.js';
import type { Report } from '../../../tenant/status/reason.js';
import { reportedStatus, workingPhase } from '../../../tenant/status/report.js';
import { identityOf } from '../../clusters/member-clusters.js';
import { markMember, readMark } from '../../clusters/membership.js';
import { layFoundation, memberFoundation } from '../../install/foundation.js';
import { planRenaming } from '../backup/renaming.js';
import { connect, planeOf, stopForLostData, updateRecord } from '../context.js';
import { forPlane, Name, type Plane } from '../plane.js';
import { noteStorage } from '../storage/data.js';
import { timeHop, versionMismatch } from '../upgrade/steps.js';
import { addonObjects } from './addons.js';
import { planDeployment } from './deployment.js';
import { bootstrapObjects, planInCluster, readInCluster, type InCluster } from './in-cluster.js';
import {
  awaitsLeader,
  explainRollout,
  mayWithdrawEndpoint,
  readPods,
  readyStatus,
  readyzFailure,
} from './readiness.js';
import { reapplyHosting } from './rollout.js';
import { isRolledOut, type Deployment } from './state.js';

/** Waits for the rollout, and then for the API to answer at its endpoint. */
async function awaitControlPlane(context: StepContext): Promise<void> {
  await reapplyHosting(context);
  const plane = await planeOf(context);
  const { kube, operation } = context;
  let deployment = plane.get<Deployment>('Deployment', Name.deployment);
  if (!deployment?.status?.availableReplicas && isWell((await context.tenant()).status?.phase)) {
    const report: Report = {
      phase: workingPhase(operation),
      reason: 'Waiting',
      message: `waiting for ${explainRollout(plane, deployment, [])}`,
    };
    await context.writeStatus((tenant) => reportedStatus(tenant, report, new Date()));
  }
  const own = await connect(context, plane);
  const { outage } = plane.keys.record;
  const hasOpenOutage = outage !== undefined && outage.ms === undefined;
  let id: string | undefined;
  let answered: number | undefined;
  const [left] = await context.settle(async () => {
    deployment = await kube.get<Deployment>('Deployment', Name.deployment, plane.namespace);
    if (!deployment?.status?.readyReplicas) return [undefined];
    const prompt = own.with({ timeoutMs: 3000 });
    // After a move, the first pod that serves ends the outage.
    if (!answered && hasOpenOutage && !(await readyzFailure(prompt))) answered = Date.now();
    if (!isRolledOut(deployment)) return [undefined];
    const notReady = await readyzFailure(prompt);
    if (notReady) return [`its API to answer at ${own.transport.server} (${notReady.slice(0, 300)})`];
    id = await identityOf(prompt);
    if (!id) return ['its namespace kube-system'];
    if ((plane.keys.record.ready?.id ?? id) !== id)
      return stopForLostData(context, "its DataStore now holds another cluster's data");
    answered ??= Date.now();
    const wrong = await versionMismatch(prompt, plane);
    if (wrong) return [wrong];
    if ((await readPods(kube, plane)).some(mayWithdrawEndpoint)) return ['its old pods to end'];
    return (await awaitsLeader(kube, prompt, plane)) ? ['its new controller manager to take over'] : [];
  });
  if (answered && hasOpenOutage) {
    const ms = answered - outage.since;
    await updateRecord(context, { outage: { ...outage, ms } });
    noteStorage(
      context,
      plane.keys.record,
      'configured',
      `takes writes; they were refused for ${(ms / 1000).toFixed(1)} s`,
    );
  }
  if (left || !id || !deployment || !isRolledOut(deployment)) {
    const cause = left ?? explainRollout(plane, deployment, await readPods(kube, plane));
    await timeHop(context, plane, cause);
    throw waitingFor([plane.hop ? `${plane.hop.version}: ${cause}` : cause]);
  }

  const ready = {
    id,
    version: plane.version,
    network: canonical(plane.network),
    endpoints: plane.store.spec.endpoints,
  };
  const hopped = plane.hop !== undefined;
  await updateRecord(context, { ready, hop: undefined });
  plane.snapshot.put(deployment);
  if (hopped) await context.racing(() => context.apply(forPlane(planDeployment)));
}

const ensureInCluster =
  (objectsOf: (plane: Plane) => InCluster): StepBody =>
  async (context) => {
    await reapplyHosting(context);
    const plane = await planeOf(context);
    const own = await connect(context, plane);
    await restartOnRace(async () => {
      context.changes.unchanged = 0;
      const objects = objectsOf(plane);
      const snapshot = await readInCluster(own, plane, objects);
      await applyPlanners(own, snapshot, [planInCluster(objects)], context.recorder);
    });
  };

/** Gives its cluster what a member cluster has. The status that follows starts the tenant's own steps in it. */
async function installGuardrails(context: StepContext): Promise<void> {
  await reapplyHosting(context);
  const plane = await planeOf(context);
  const { formerName } = plane.keys.record;
  if (formerName) {
    const own = await connect(context, plane);
    const oneByOne = (await planRenaming(own, formerName, plane.name)).map((write) => () => [write]);
    await applyPlanners(own, new Snapshot(plane.snapshot.tenant, undefined), oneByOne, context.recorder);
    await updateRecord(context, { formerName: undefined });
  }
  const controlPlane = readyStatus(plane);
  if ((await context.tenant()).status?.controlPlane?.prepared !== controlPlane.prepared) {
    const own = await connect(context, plane);
    await context.recorder.recordAll(
      [{ action: 'configured', object: `Cluster/${own.cluster}`, detail: 'roles and admission policies' }],
      async () => {
        await markMember(own, { mark: await readMark(own) });
        await layFoundation(own, memberFoundation());
      },
    );
  }
  await context.writeStatus(({ status }) => ({ ...status, controlPlane }));
}

export const startupSteps = defineSteps({
  awaitControlPlane: {
    summary: 'Waits for the rollout, and for its API to answer.',
    mode: 'regular',
    run: awaitControlPlane,
  },
  bootstrapCluster: {
    summary: 'Writes into its cluster what nodes need to join.',
    run: ensureInCluster(bootstrapObjects),
  },
  ensureAddons: {
    summary: 'Installs or removes the add-ons in its cluster.',
    run: ensureInCluster(addonObjects),
  },
  installGuardrails: {
    summary: 'Gives its cluster the roles and admission policies of a member cluster.',
    mode: 'regular',
    run: installGuardrails,
  },
});
