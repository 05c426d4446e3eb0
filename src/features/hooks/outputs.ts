import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { secretData } from '../../platform/kube/secret-data.js';
import { sameJson } from '../../platform/same-json.js';
import { Annotation, Label, outputsName, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Entry } from './inventory.js';
import type { HookAnswer, HookCall } from './payloads.js';

/** It makes the object a source of copies. No tenant has this name, so no `spec.resources` can ask for one. */
const SHARED_WITH = "(its hook's tenant)";

type Versions = Pick<Entry, 'outputs' | 'secretOutputs'>;

async function store(
  kube: Kube,
  kind: string,
  name: string,
  data: Record<string, string>,
): Promise<string | undefined> {
  const live = await kube.get<DataObject>(kind, name, SYSTEM_NAMESPACE);
  if (Object.keys(data).length === 0) return void (live && (await kube.delete(live)));
  if (live && sameJson(live.data, data)) return live.metadata.resourceVersion;
  const marks = { labels: { [Label.managedBy]: 'tenantry' }, annotations: { [Annotation.shareable]: SHARED_WITH } };
  const object = {
    apiVersion: 'v1',
    kind,
    metadata: { ...live?.metadata, name, namespace: SYSTEM_NAMESPACE, ...marks },
    data,
  };
  return (await (live ? kube.replace(object) : kube.create(object))).metadata.resourceVersion;
}

/** Gives the versions of the maps that the answer has. */
export async function storeOutputs(kube: Kube, tenant: string, hook: string, answer: HookAnswer): Promise<Versions> {
  const name = outputsName(tenant, hook);
  const { outputs, secretOutputs } = answer;
  return {
    ...(outputs && { outputs: await store(kube, 'ConfigMap', name, outputs) }),
    ...(secretOutputs && { secretOutputs: await store(kube, 'Secret', name, secretData(secretOutputs)) }),
  };
}

export const deleteOutputs = (kube: Kube, tenant: string, hook: string): Promise<unknown> =>
  storeOutputs(kube, tenant, hook, { outputs: {}, secretOutputs: {} });

export async function readOutputs(kube: Kube, tenant: string, hooks: string[]): Promise<HookCall['outputs']> {
  const read = async (hook: string): Promise<[string, Record<string, string>]> => [
    hook,
    (await kube.get<DataObject>('ConfigMap', outputsName(tenant, hook), SYSTEM_NAMESPACE))?.data ?? {},
  ];
  return Object.fromEntries(await Promise.all(hooks.map(read)));
}
