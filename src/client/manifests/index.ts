import type { z } from 'zod';
import { awaitedClass, specOf } from '../../features/classes/state.js';
import type { ClaimManifest } from '../../features/self-service/schema.js';
import { configKindOf } from '../../kinds/index.js';
import { KIND_SCHEMAS, type OwnManifest } from '../../kinds/schemas.js';
import { InputError, type Problem } from '../../platform/errors.js';
import { isFields } from '../../platform/json.js';
import { isRatcheting } from '../../platform/schema/rule.js';
import { wording } from '../../platform/wording.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { LIMITS } from '../../tenant/limits.js';
import { API_VERSION, LOCAL_CLUSTER } from '../../tenant/names.js';
import type { Tenant, TenantManifest } from '../../tenant/schema.js';
import type { Origin, Source } from './documents.js';
import { normalize } from './normalize.js';

/** A checked manifest, and where it came from. */
export interface Manifest<T = OwnManifest> extends Origin {
  object: T;
  /** Where it breaks a rule that holds only for a field which is set or changed. Only the live Tenant can tell. */
  ratcheting?: { path: PropertyKey[]; message: string }[];
}

export const isTenant = (manifest: Manifest): manifest is Manifest<TenantManifest> => manifest.object.kind === 'Tenant';

export const isClaim = (manifest: Manifest): manifest is Manifest<ClaimManifest> =>
  manifest.object.kind === 'NamespaceClaim';

export const isConfig = (manifest: Manifest): boolean => configKindOf(manifest.object.kind) !== undefined;

const SCHEMAS = new Map<unknown, z.ZodType>(
  Object.entries(KIND_SCHEMAS).map(([kind, { manifest }]) => [kind, manifest]),
);

const CLUSTER_SCOPED = Object.keys(KIND_SCHEMAS).filter((kind) => kind === 'Tenant' || configKindOf(kind));
const KINDS = `${CLUSTER_SCOPED.slice(0, -1).join(', ')} or ${CLUSTER_SCOPED.at(-1)}, or a NamespaceClaim`;

export const MOST_PROBLEMS = 50;

export function problemAt({ file, lineOf }: Origin, path: PropertyKey[], message: string): Problem {
  const part = (key: PropertyKey): string =>
    typeof key === 'number' ? `[${key}]` : /^\w+$/.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`;
  return { file, line: lineOf?.(path), path: path.map(part).join('').replace(/^\./, '') || undefined, message };
}

function check(source: Source, budget: { values: number }, mayBeStored: boolean): Manifest | Problem[] {
  const refuse = (path: string[], message: string): Problem[] => [problemAt(source, path, message)];
  if (!isFields(source.value))
    return refuse([], 'is not a manifest: expected a map with apiVersion, kind and metadata');
  const { apiVersion, kind } = source.value;
  if (kind === 'ApprovalRequest')
    return refuse(['kind'], 'a request is made once, and is no manifest to keep; use "tenantry request access"');
  const schema = SCHEMAS.get(kind);
  if (!schema)
    return refuse(
      ['kind'],
      typeof kind === 'string'
        ? `${JSON.stringify(kind)} is not ${KINDS}; apply other kinds with kubectl`
        : `is required: ${KINDS}`,
    );
  if (apiVersion !== API_VERSION) return refuse(['apiVersion'], `must be ${API_VERSION}`);

  let fields: unknown;
  try {
    fields = normalize(source.value, budget);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(refuse([], error.message));
    throw error;
  }
  if (Buffer.byteLength(JSON.stringify(fields)) > LIMITS.tenantBytes)
    return refuse([], `is larger than ${LIMITS.tenantBytes / 1024} KiB as JSON`);
  const { success, data, error } = schema.safeParse(fields, { error: wording });
  const origin = { file: source.file, lineOf: source.lineOf };
  if (success) return { object: data as Manifest['object'], ...origin };
  const certain = error.issues.filter((issue) => !(mayBeStored && kind === 'Tenant' && isRatcheting(issue)));
  if (certain.length === 0) {
    const ratcheting = error.issues.map(({ path, message }) => ({ path, message }));
    return { object: fields as TenantManifest, ...origin, ratcheting };
  }
  return certain
    .slice(0, MOST_PROBLEMS)
    .flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => problemAt(source, [...issue.path, key], 'is not a known field'))
        : [problemAt(source, issue.path, issue.message)],
    );
}

/** Without the Clusters, two selectors are known to meet only if they are the same. */
function namedClusters({ spec }: Tenant): string[] {
  const { selector, clusters = [LOCAL_CLUSTER] } = spec?.placement ?? {};
  return selector ? [JSON.stringify(selector)] : clusters;
}

/** Two manifests for one object, or two tenants that list one namespace on one cluster. */
export function clashes(
  manifests: Manifest[],
  tenantOf: (manifest: TenantManifest) => Tenant,
  clustersOf: (tenant: Tenant) => string[],
): Problem[] {
  const holders = new Map<string, Manifest>();
  const claim = (manifest: Manifest, what: string, scopes: string[], path: PropertyKey[]): Problem[] => {
    const keys = scopes.map((scope) => `${what} ${scope}`);
    const holder = keys.map((key) => holders.get(key)).find((other) => other && other !== manifest);
    for (const key of keys) if (!holders.has(key)) holders.set(key, manifest);
    if (!holder) return [];
    const place = [holder.file, holder.lineOf?.([])].filter(Boolean).join(':');
    return [problemAt(manifest, path, `${what} is also in the manifest at ${place}`)];
  };
  return manifests.flatMap((manifest) => {
    const { kind, metadata } = manifest.object;
    const twice = claim(manifest, `${kind} "${metadata.name}"`, [''], ['metadata', 'name']);
    const tenant = isTenant(manifest) && tenantOf(manifest.object);
    if (twice.length > 0 || !tenant || specOf(tenant).controlPlane || awaitedClass(tenant)) return twice;
    const clusters = clustersOf(tenant);
    return resolveSpec(tenant).namespaces.flatMap(({ name }, index) =>
      claim(manifest, `namespace "${name}"`, clusters, ['spec', 'namespaces', index, 'name']),
    );
  });
}

/** Checks them all, and throws one InputError with every problem. With `mayBeStored`, ratcheting rules are left to the plan or the apply. */
export function toManifests(sources: Source[], { mayBeStored = false } = {}): Manifest[] {
  if (sources.length > LIMITS.documents)
    throw new InputError(`More than ${LIMITS.documents} manifests; apply them in parts.`);
  const budget = { values: LIMITS.values };
  const results = sources.map((source) => check(source, budget, mayBeStored));
  const manifests = results.filter((result): result is Manifest => !Array.isArray(result));
  const problems = [
    ...results.flatMap((result) => (Array.isArray(result) ? result : [])),
    ...clashes(manifests, (tenant) => tenant, namedClusters),
  ];
  if (problems.length > 0) throw new InputError(problems.slice(0, MOST_PROBLEMS));
  return manifests;
}
