import { customResourceDefinition } from '../../kinds/crds.js';
import { CONFIG_KINDS, type OwnKind } from '../../kinds/index.js';
import { ConflictError, UserError } from '../../platform/errors.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { poll } from '../../platform/poll.js';
import { ensureRole, type Role, type Store } from '../../platform/rbac/index.js';
import { Annotation, API_VERSION, Label, OWNER_ROLE, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { accessEndedPolicies, temporaryAccessPolicy } from '../access/policies.js';
import { allowListPolicies, guardrails } from '../guardrails/policies.js';
import { nodePolicies } from '../nodes/policies.js';
import { volumePolicy } from '../volumes/policies.js';
import { admissionPolicies, claimPolicies } from './policies.js';
import { ownerRoles, staffRoles } from './roles.js';

const DISCOVERY_MS = 10_000;
/** The admission policies use CEL functions that came with this version. */
const OLDEST_MINOR = 32;

/** What a cluster needs before it can hold tenants. */
export interface Foundation {
  kinds: OwnKind[];
  roles: Role[];
  /** The last one refuses an object of the last kind that names a false actor. */
  policies: KubeObject[];
  /** How that is tried. An API server holds back a create of a new kind for two seconds, but an apply takes the right to patch. */
  trial: 'create' | 'apply';
}

export function memberFoundation(): Foundation {
  return {
    kinds: ['NamespaceClaim'],
    roles: ownerRoles(),
    policies: [
      ...guardrails(),
      ...accessEndedPolicies(),
      ...temporaryAccessPolicy(),
      ...allowListPolicies(),
      ...nodePolicies(),
      ...volumePolicy(),
      ...claimPolicies(),
    ],
    trial: 'apply',
  };
}

export function managementFoundation(): Foundation {
  const { kinds, roles, policies } = memberFoundation();
  return {
    kinds: [...kinds, ...CONFIG_KINDS.map(({ name }) => name), 'ApprovalRequest', 'Tenant'],
    roles: [...roles, ...staffRoles()],
    policies: [...policies, ...admissionPolicies()],
    trial: 'create',
  };
}

export function rbacStore(kube: Kube): Store {
  return {
    get: ({ kind, metadata }) => kube.get(kind, metadata.name, metadata.namespace),
    create: (object) => kube.create(object),
    replace: (object) => kube.replace(object),
    delete: (object) => kube.delete(object),
  };
}

async function until(what: string, probe: () => Promise<unknown>): Promise<void> {
  if (!(await poll(probe, { forMs: 60_000, maxPauseMs: 50 })))
    throw new UserError(`Gave up waiting for ${what}. Try again once that is fixed.`);
}

export async function checkVersion(kube: Kube): Promise<string> {
  const { minor, gitVersion } = await kube.request<{ minor: string; gitVersion: string }>('GET', '/version');
  if (parseInt(minor) < OLDEST_MINOR)
    throw new ConflictError(
      `Tenantry needs Kubernetes 1.${OLDEST_MINOR} or later, and this cluster runs ${gitVersion}.`,
    );
  return gitVersion;
}

export async function ensureSystemNamespace(kube: Kube): Promise<void> {
  await kube.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } },
  });
}

async function installDefinition(kube: Kube, kind: OwnKind): Promise<void> {
  const { metadata } = await kube.apply(customResourceDefinition(kind));
  if (metadata.deletionTimestamp)
    throw new ConflictError(
      `The CRD ${metadata.name} is being deleted. Let a worker finish that, which keeps all data, then install again.`,
    );
  await until(`the ${kind} kind to be served`, () => kube.page(kind, { limit: 1 }).catch(tolerate(404, 429)));
}

/** To check who may bind a policy with parameters, the API server needs the policy, and their kind in its discovery. */
async function installBinding(kube: Kube, binding: KubeObject): Promise<void> {
  if (!(await poll(() => kube.apply(binding).catch(tolerate(422)), { forMs: DISCOVERY_MS }))) await kube.apply(binding);
}

async function installPolicies(kube: Kube, { policies }: Foundation): Promise<void> {
  const ofKind = (kind: string): KubeObject[] => policies.slice(0, -2).filter((one) => one.kind === kind);
  await inParallel(ofKind('ValidatingAdmissionPolicy'), (policy) => kube.apply(policy));
  await inParallel(ofKind('ValidatingAdmissionPolicyBinding'), (binding) => installBinding(kube, binding));
  for (const policy of policies.slice(-2)) await kube.apply(policy);
}

/** A policy takes a moment to come into force. The last one has when it refuses a dry run. */
async function awaitPolicies(kube: Kube, { kinds, trial }: Foundation): Promise<void> {
  const kind = kinds.at(-1) ?? '';
  const metadata = {
    name: 'install-trial',
    namespace: kind === 'Tenant' ? undefined : SYSTEM_NAMESPACE,
    annotations: { [Annotation.actor]: '(somebody else)' },
  };
  const refused = (error: unknown): boolean => error instanceof ApiError && error.message.includes(Annotation.actor);
  const dry = kube.with({ dryRun: true });
  await until('the admission policies to come into force', () =>
    dry[trial]({ apiVersion: API_VERSION, kind, metadata }).then(() => false, refused),
  );
}

/** Gives warnings. */
async function installRoles(kube: Kube, { roles }: Foundation): Promise<string[]> {
  const warnings = await inParallel(roles, async (role) => {
    const result = await ensureRole(rbacStore(kube), role, { mode: 'strict' });
    return result.protected && result.operation !== 'none'
      ? [`ClusterRole/${role.metadata.name} is out of date, but opts out of updates.`]
      : [];
  });
  return warnings.flat();
}

/** Safe to repeat. Gives warnings. */
export async function layFoundation(kube: Kube, foundation: Foundation): Promise<string[]> {
  await Promise.all(foundation.kinds.map((kind) => installDefinition(kube, kind)));
  const [warnings] = await Promise.all([installRoles(kube, foundation), installPolicies(kube, foundation)]);
  await awaitPolicies(kube, foundation);
  await until(
    `the controller manager to fill ${OWNER_ROLE}`,
    async () => (await kube.get<Role>('ClusterRole', OWNER_ROLE))?.rules?.length,
  );
  return warnings;
}
