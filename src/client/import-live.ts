import { Document } from '../import/document.js';
import { isImportable, SUPPORTING } from '../import/index.js';
import { KUBEZOO_TENANT } from '../import/kubezoo.js';
import { findByPrefix, type ClusterObject } from '../kube/cluster-objects.js';
import { discover } from '../kube/discovery.js';
import type { Kube } from '../kube/kube.js';
import { inParallel } from '../kube/parallel.js';
import { UnavailableError } from '../model/errors.js';
import { Label } from '../model/names.js';
import { identify, withoutManagedFields } from '../model/objects.js';
import { importSources, type Import } from './import.js';

export interface LiveImportOptions {
  strict?: boolean;
  /** Gives KubeZoo tenants' cluster-scoped objects their tenant's label, so that they go with it. */
  labelObjects?: boolean;
}

const PRODUCTS = /(kubezoo|verrazzano|kubesphere|clastix)\.io\//;

/** Reads with the caller's own rights, and writes nothing but the labels that are asked for. */
export async function importLive(kube: Kube, { strict, labelObjects }: LiveImportOptions = {}): Promise<Import> {
  const { resources, unreachable } = await discover(kube);
  const silent = unreachable.filter((group) => PRODUCTS.test(group));
  if (silent.length > 0)
    throw new UnavailableError(`${silent.join(', ')} doesn't answer, so its objects would be missed.`);
  const wanted = resources.filter((resource) => {
    const { type } = new Document(resource);
    return isImportable(type) || SUPPORTING.includes(type);
  });
  const listed = (await inParallel(wanted, (resource) => kube.list(resource))).flat();
  // KubeSphere keeps the bases of its other kinds of role as RoleBases too.
  const objects = listed.filter(
    (object) => object.kind !== 'RoleBase' || (object as { role?: { kind?: string } }).role?.kind === 'WorkspaceRole',
  );
  const sources = objects.map((object) => ({ file: identify(object), value: withoutManagedFields(object) }));
  const imported = importSources(sources, { strict, quiet: true });

  const zoo = objects
    .filter((object) => new Document(object).type === KUBEZOO_TENANT)
    .map(({ metadata }) => metadata.name);
  const found = zoo.length > 0 ? await findByPrefix(kube, resources, zoo) : [];
  const label = ({ object, resource }: ClusterObject, tenant: string): Promise<unknown> =>
    kube.patchMetadata(object, { labels: { [Label.tenant]: tenant } }, resource);
  for (const [id, one] of found) {
    const tenant = id.replace(/-+$/, '');
    const holder = one.object.metadata.labels?.[Label.tenant];
    if (labelObjects && !holder) await label(one, tenant);
    const state = holder
      ? `has the label of "${holder}"`
      : labelObjects
        ? 'is now labelled for it'
        : 'goes with the tenant only after --label-objects';
    imported.notes.push({ file: `Tenant/${id}`, message: `${identify(one.object)} is named for it, and ${state}` });
  }
  return imported;
}
