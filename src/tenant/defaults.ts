// A feature's defaults are in its defaults.ts and not in its schema.ts, because workflows and the browser can't load zod.
import { isInForce, requestedAccess, resolveAccess } from '../features/access/defaults.js';
import type { AccessEntry } from '../features/access/schema.js';
import { specOf, type Classed } from '../features/classes/state.js';
import { resolveDeletion, type ResolvedDeletion } from '../features/deletion/defaults.js';
import { resolveGuardrails, type ResolvedGuardrails } from '../features/guardrails/defaults.js';
import { resolveNamespaces } from '../features/namespaces/defaults.js';
import type { NamespaceEntry } from '../features/namespaces/schema.js';
import { resolveNetwork, type ResolvedNetwork } from '../features/network/defaults.js';
import type { Nodes } from '../features/nodes/schema.js';
import { resolveQuota, type ResolvedQuota } from '../features/quota/defaults.js';
import type { ResourceEntry } from '../features/resources/schema.js';
import { isSuspended } from '../features/suspension/state.js';

/** A spec with its class's values and every default filled in. Defaults are never stored, so a Tenant holds just what its author wrote. */
export interface ResolvedSpec extends ResolvedQuota, ResolvedNetwork, ResolvedGuardrails, ResolvedDeletion {
  namespaces: NamespaceEntry[];
  /** What is in force now, with the grants of approved requests. */
  access: (AccessEntry & { request?: string })[];
  suspended: boolean;
  /** Absent without self-service. */
  maxClaims?: number;
  nodes?: Nodes;
  resources?: ResourceEntry[];
}

export function resolveSpec(tenant: Classed, now = new Date()): ResolvedSpec {
  const [{ name }, spec] = [tenant.metadata, specOf(tenant)];
  return {
    namespaces: resolveNamespaces(spec, name),
    access: [...resolveAccess(spec, name), ...requestedAccess(tenant)].filter((entry) => isInForce(entry, now)),
    ...resolveQuota(spec),
    ...resolveNetwork(spec),
    ...resolveGuardrails(spec),
    suspended: isSuspended(spec),
    maxClaims: spec.selfService?.maxNamespaces,
    ...resolveDeletion(spec),
    nodes: spec.nodes,
    resources: spec.resources,
  };
}
