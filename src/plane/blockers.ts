import type { Kube } from '../kube/kube.js';
import { Label } from '../model/names.js';
import type { KubeObject } from '../model/objects.js';
import type { Deployment } from './deployment.js';
import type { Plane } from './plane.js';

interface ContainerStatus {
  name: string;
  ready: boolean;
  state?: { waiting?: { reason?: string; message?: string } };
}

export interface Pod extends KubeObject {
  status?: {
    phase?: string;
    conditions?: { type: string; status: string; message?: string }[];
    initContainerStatuses?: ContainerStatus[];
    containerStatuses?: ContainerStatus[];
  };
}

export const readPods = (kube: Kube, { name, namespace }: Plane): Promise<Pod[]> =>
  kube.list<Pod>('Pod', { namespace, labelSelector: `${Label.controlPlane}=${name}` });

/** A container's own last words stay out, since they may quote a key or a password. */
function troubleOf({ status = {} }: Pod): string | undefined {
  const unscheduled = status.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  const stuck = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].find(
    ({ state }) => state?.waiting?.reason && !/^(ContainerCreating|PodInitializing)$/.test(state.waiting.reason),
  );
  const reason = stuck?.state?.waiting?.reason?.replace('ErrImagePull', 'ImagePullBackOff');
  return unscheduled?.message ?? (stuck && `${stuck.name}: ${reason}`);
}

/** What a rollout is waiting for. */
export function explainRollout({ namespace }: Plane, deployment: Deployment | undefined, pods: Pod[]): string {
  const refusal = deployment?.status?.conditions?.find(
    ({ type, status }) => type === 'ReplicaFailure' && status === 'True',
  );
  const trouble = refusal?.message ?? pods.map(troubleOf).find(Boolean);
  return `the pods in ${namespace} to be ready${trouble ? ` (${trouble.slice(0, 600)})` : ''}`;
}
