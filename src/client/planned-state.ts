import { readPolicies, withCoverage } from '../features/approvals/coverage.js';
import type { ApprovalPolicy } from '../features/approvals/schema.js';
import { plannedClasses, withPlannedClass } from '../features/classes/planned.js';
import type { Cluster } from '../features/clusters/schema.js';
import { readHooks } from '../features/hooks/due.js';
import type { Hook } from '../features/hooks/schema.js';
import { handoversIn, type Handover, type Transition } from '../features/namespaces/handovers.js';
import type { TenantRole } from '../features/roles/schema.js';
import { CONFIG_KINDS, configKindOf } from '../kinds/index.js';
import { tolerate } from '../platform/kube/errors.js';
import { type SpecObject, identify } from '../platform/kube/objects.js';
import { inParallel } from '../platform/parallel.js';
import { readClusters, readRoles } from '../tenant/intent.js';
import type { Tenant } from '../tenant/schema.js';
import type { Snapshot } from '../tenant/snapshot.js';
import { customRolesOf, type ClustersAndRoles } from '../tenant/target-cluster.js';
import { isConfig, isTenant, type Manifest } from './manifests/index.js';
import { mergeManifest, type Merged } from './merge.js';
import type { Session } from './session.js';

/** How things will stand once a whole input is applied. Each manifest is planned against it, so their order doesn't matter. */
export interface PlannedState extends ClustersAndRoles {
  /** The stores that the input makes or changes. */
  stores: SpecObject[];
  /** What becomes of each manifest that is neither a tenant nor a claim. */
  config: (Merged<SpecObject> & { manifest: Manifest })[];
  hooks: Hook[];
  policies: ApprovalPolicy[];
  tenants: Map<string, Transition>;
  handovers: Handover[];
  /** By TENANT@CLUSTER: the rehearsals of tenants that hand a namespace over, since one may hand over many. */
  givers: Map<string, Promise<Snapshot>>;
}

/** Only a worker can try a new Cluster or store, so a plan takes it that it will work. */
function asWorking({ object, action }: Merged<SpecObject>): SpecObject {
  if (action !== 'created' || configKindOf(object.kind)?.writtenBy !== 'add') return object;
  return { ...object, status: { id: 'new', conditions: [{ type: 'Ready', status: 'True' }] } } as SpecObject;
}

const ALWAYS_READ = ['Cluster', 'TenantRole', 'Hook', 'ApprovalPolicy'];

export async function readPlannedState(
  session: Session,
  manifests: Manifest[],
  whole?: boolean,
): Promise<PlannedState> {
  const { reader } = session;
  const objects = manifests.map(({ object }) => object);
  const otherKinds = CONFIG_KINDS.map(({ name }) => name).filter(
    (name) => !ALWAYS_READ.includes(name) && objects.some(({ kind }) => kind === name),
  );
  const listing = Promise.all(otherKinds.map((kind) => reader.list<SpecObject>(kind)));
  const classes = listing.then((lists) => {
    const stored = new Map(lists.flat().map((object) => [identify(object), object]));
    const given = objects.filter(({ kind }) => kind === 'TenantClass');
    return plannedClasses(
      reader,
      given.map((one) => mergeManifest<SpecObject>(stored.get(identify(one)), one, whole).object),
    );
  });
  const [uncovered, clusters = [], hooks = [], livePolicies = [], others] = await Promise.all([
    inParallel(manifests.filter(isTenant), async ({ object }): Promise<Transition> => {
      const live = await session.find(object.metadata.name);
      return {
        live,
        ...(await withPlannedClass(reader, mergeManifest<Tenant>(live, object, whole).object, await classes)),
      };
    }),
    readClusters(reader).catch(tolerate(403)),
    readHooks(reader).catch(tolerate(403)),
    readPolicies(reader).catch(tolerate(403)),
    listing,
    classes,
  ]);
  const usesRoles =
    objects.some(({ kind }) => kind === 'TenantRole' || kind === 'TenantClass') ||
    uncovered.some(({ next }) => customRolesOf(next).length > 0);
  const roles = (usesRoles && (await readRoles(reader).catch(tolerate(403)))) || [];
  const after = new Map<string, SpecObject>(
    [...clusters, ...roles, ...hooks, ...livePolicies, ...others.flat()].map((object) => [identify(object), object]),
  );
  const config = manifests.filter(isConfig).map((manifest) => ({
    manifest,
    ...mergeManifest<SpecObject>(after.get(identify(manifest.object)), manifest.object, whole),
  }));
  const written = config.map(asWorking);
  for (const object of written) after.set(identify(object), object);
  const ofKind = <T extends SpecObject>(kind: string): T[] =>
    [...after.values()].filter((object) => object.kind === kind) as T[];
  const policies = ofKind<ApprovalPolicy>('ApprovalPolicy');
  const transitions = uncovered.map((one) => ({ ...one, next: withCoverage(one.next, policies) }));
  return {
    hooks: ofKind<Hook>('Hook'),
    policies,
    clusters: ofKind<Cluster>('Cluster'),
    roles: ofKind<TenantRole>('TenantRole'),
    stores: written.filter(({ kind }) => kind === 'DataStore' || kind === 'BackupStore'),
    config,
    tenants: new Map(transitions.map((transition) => [transition.next.metadata.name, transition])),
    handovers: handoversIn(transitions),
    givers: new Map(),
  };
}
