import type { Kube } from '../kube/kube.js';
import { identityOf } from '../kube/members.js';
import { inParallel } from '../kube/parallel.js';
import { execute } from '../kube/write.js';
import { customResourceDefinition } from '../model/crds.js';
import { isWell } from '../model/due.js';
import { ownCluster } from '../model/own-cluster.js';
import type { ControlPlaneStatus } from '../model/status.js';
import { awaitsLeader, explainRollout, readPods, silenceOf } from '../plane/blockers.js';
import { isRolledOut, type Deployment } from '../plane/deployment.js';
import { planInside, type INSIDE } from '../plane/inside.js';
import { digestOf } from '../plane/objects.js';
import { Name, type Plane } from '../plane/plane.js';
import { addressOf, allocationOf } from '../plane/service.js';
import { restartOnRace } from '../rbac/index.js';
import { canonical } from '../render/compare.js';
import { reportedStatus, workingPhase } from '../render/status.js';
import { addChange } from '../render/steps.js';
import { layFoundation, memberFoundation } from '../setup/foundation.js';
import { markMember, readMark } from '../setup/membership.js';
import { Superseded, waitingFor } from './failures.js';
import { haltForLostData, mend, planeOf } from './host-control-plane.js';
import type { Pass } from './pass.js';
import { amendRecord } from './storage.js';

let foundationDigest: string | undefined;

/** The status of a control plane that is as its spec asks. */
export function readyStatus(plane: Plane): ControlPlaneStatus {
  const { dataStore, storageName, ready } = plane.keys.record;
  const foundation = memberFoundation();
  return {
    namespace: plane.namespace,
    dataStore,
    storageName,
    id: ready?.id,
    endpoint: `https://${addressOf(plane).endpoint}`,
    version: plane.spec.version,
    ...allocationOf(plane),
    prepared: (foundationDigest ??= digestOf([foundation, foundation.kinds.map(customResourceDefinition)])),
  };
}

async function connect({ kube, members }: Pass, plane: Plane): Promise<Kube> {
  const cluster = ownCluster(plane.snapshot.tenant);
  if (!cluster) throw new Superseded("the Tenant doesn't ask for this");
  return members.approach(cluster, kube.settings.signal);
}

/** Waits for the rollout, and then for the API to answer at its endpoint. */
export async function awaitControlPlane(pass: Pass): Promise<void> {
  await mend(pass);
  const plane = await planeOf(pass);
  const { kube, operation } = pass;
  let deployment = plane.get<Deployment>('Deployment', Name.deployment);
  if (!deployment?.status?.availableReplicas && isWell((await pass.tenant()).status?.phase)) {
    const report = {
      phase: workingPhase(operation),
      reason: 'Waiting',
      message: `waiting for ${explainRollout(plane, deployment, [])}`,
    };
    await pass.writeStatus((tenant) => reportedStatus(tenant, report, new Date()));
  }
  const own = await connect(pass, plane);
  let id: string | undefined;
  const [left] = await pass.settle(async () => {
    deployment = await kube.get<Deployment>('Deployment', Name.deployment, plane.namespace);
    if (!deployment || !isRolledOut(deployment)) return [undefined];
    const prompt = own.with({ timeoutMs: 3000 });
    const silence = await silenceOf(prompt);
    if (silence) return [`its API to answer at ${own.transport.server} (${silence.slice(0, 300)})`];
    id = await identityOf(prompt);
    if (!id) return ['its namespace kube-system'];
    if ((plane.keys.record.ready?.id ?? id) !== id)
      return haltForLostData(pass, "its DataStore now holds another cluster's data");
    return (await awaitsLeader(kube, prompt, plane)) ? ['its new controller manager to take over'] : [];
  });
  if (left) throw waitingFor([left]);
  if (!id || !deployment || !isRolledOut(deployment))
    throw waitingFor([explainRollout(plane, deployment, await readPods(kube, plane))]);

  const ready = {
    id,
    version: plane.spec.version,
    network: canonical(plane.network),
    endpoints: plane.store.spec.endpoints,
  };
  await pass.racing(() => amendRecord(pass, { ready }));
}

export function ensureInside(step: keyof typeof INSIDE): (pass: Pass) => Promise<void> {
  return async (pass) => {
    await mend(pass);
    const plane = await planeOf(pass);
    const own = await connect(pass, plane);
    await restartOnRace(async () => {
      pass.changes.unchanged = 0;
      await inParallel(await planInside(own, plane, step), async (write) => {
        await execute(own, write);
        addChange(pass.changes, write);
      });
    });
  };
}

/** Gives its cluster what a member has. The status that follows starts the tenant's own steps in it. */
export async function installGuardrails(pass: Pass): Promise<void> {
  await mend(pass);
  const plane = await planeOf(pass);
  const controlPlane = readyStatus(plane);
  if ((await pass.tenant()).status?.controlPlane?.prepared !== controlPlane.prepared) {
    const own = await connect(pass, plane);
    await markMember(own, { mark: await readMark(own) });
    await layFoundation(own, memberFoundation());
    pass.changes.changes.push({
      action: 'configured',
      object: `Cluster/${own.cluster}`,
      detail: 'roles and admission policies',
    });
  }
  await pass.writeStatus(({ status }) => ({ ...status, controlPlane }));
}
