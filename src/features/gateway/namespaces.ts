import { z } from 'zod';
import { Session } from '../../client/session.js';
import { TimeoutError } from '../../client/wait.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import type { Namespace } from '../../platform/kube/objects.js';
import { poll } from '../../platform/poll.js';
import { Annotation, Label } from '../../tenant/names.js';
import { Claims } from '../self-service/client.js';
import type { Marks } from '../self-service/state.js';
import { readObject } from './bodies.js';
import { mayGetNamespace, type Admitted, type Exchange } from './exchange.js';
import { refusal, sendJson } from './status.js';

/** Below the minute after which the API server, and many a load balancer, give up on a request. */
const WAIT_MS = 50_000;
const FIELDS = ['labels', 'annotations'] as const;

/** In a patch, null takes a key away. */
const marks = z.record(z.string(), z.string().nullable()).nullish();
const ONLY_MARKS = "through the gateway only a namespace's labels and annotations can be set";
const unset = z.union([z.null(), z.strictObject({})], ONLY_MARKS).optional();
const namespaceBody = z.object({
  metadata: z
    .object({
      name: z.string().optional(),
      labels: marks,
      annotations: marks,
      finalizers: z.undefined(ONLY_MARKS).optional(),
      ownerReferences: z.undefined(ONLY_MARKS).optional(),
    })
    .default({}),
  spec: unset,
});
type Wanted = z.infer<typeof namespaceBody>['metadata'];

const deleteOptions = z.object({
  dryRun: z.array(z.string()).optional(),
  preconditions: z.object({ uid: z.string().optional(), resourceVersion: z.string().optional() }).nullish(),
});

const about = (code: number, name: string, reason: string, text: string): Error =>
  new ApiError(code, { message: `namespaces "${name}" ${text}`, reason, details: { name } });

export const notFound = (name: string): Error => about(404, name, 'NotFound', 'not found');

/** The tenant that the caller would claim this name for. */
export const claimantFor = ({ directory, caller }: Admitted, name: string): string | undefined =>
  directory
    .claimantsOf(caller)
    .filter((tenant) => name.startsWith(`${tenant}-`))
    .sort((a, b) => b.length - a.length)[0];

export const isOwn = ({ directory, caller }: Admitted, name: string): boolean =>
  Boolean(directory.namespace(name)) && directory.isBound(caller, name);

const readOwn = async (exchange: Exchange, name: string): Promise<Namespace | undefined> =>
  isOwn(exchange, name) ? exchange.caller.kube.get<Namespace>('Namespace', name).catch(tolerate(403)) : undefined;

function claimsFor(exchange: Exchange, name: string, dryRun: boolean): Claims {
  const { session, caller, directory } = exchange;
  const tenant = isOwn(exchange, name) ? directory.namespace(name)?.tenant : claimantFor(exchange, name);
  const claimants = directory.claimantsOf(caller).sort();
  if (tenant && claimants.includes(tenant))
    return new Claims(new Session({}, { base: session, kube: caller.kube.with({ dryRun }) }), tenant);
  const why =
    tenant || claimants.length === 0
      ? 'that takes the role owner in a tenant that has spec.selfService'
      : `the names of your namespaces begin with ${claimants.map((one) => `"${one}-"`).join(' or ')}`;
  throw about(403, name, 'Forbidden', `is forbidden: ${why}`);
}

function requireClaimed({ metadata: { name, labels = {} } }: Namespace): void {
  if (!(Label.claimed in labels))
    throw about(
      403,
      name,
      'Forbidden',
      "is forbidden: it is in the Tenant's spec, where an administrator can change it",
    );
}

/** What the namespace doesn't have yet, without what kubectl and Helm add by themselves. */
function changesTo(live: Namespace | undefined, name: string, wanted: Wanted): Marks {
  const isTheirs = (key: string, value: string | null): boolean =>
    key === Annotation.lastApplied || (value === name && ['name', Label.namespaceName].includes(key));
  const changes = FIELDS.flatMap((field) => {
    const entries = Object.entries(wanted[field] ?? {}).filter(
      ([key, value]) => !isTheirs(key, value) && (live?.metadata[field]?.[key] ?? null) !== value,
    );
    return entries.length > 0 ? [[field, Object.fromEntries(entries)]] : [];
  });
  return Object.fromEntries(changes) as Marks;
}

/** Makes or changes the claim, and gives the namespace once the caller can use it and it shows the change. */
async function claim(exchange: Exchange, name: string, wanted: Wanted, live?: Namespace): Promise<object> {
  const { signal, query } = exchange;
  const [changes, dryRun] = [changesTo(live, name, wanted), query.has('dryRun')];
  if (live && Object.keys(changes).length === 0) return live;
  if (live) requireClaimed(live);
  const claims = claimsFor(exchange, name, dryRun);
  const deadline = Date.now() + WAIT_MS;
  const asked = await claims.create(name, changes);
  if (dryRun) {
    const merged = FIELDS.map((field) => [field, { ...live?.metadata[field], ...changes[field] }]);
    return {
      apiVersion: 'v1',
      kind: 'Namespace',
      ...live,
      metadata: { ...live?.metadata, name, ...Object.fromEntries(merged) } as object,
    };
  }
  await claims.wait(asked, { timeoutMs: WAIT_MS, signal });
  const shown = async (): Promise<Namespace | undefined> => {
    const now = await readOwn(exchange, name);
    return now && Object.keys(changesTo(now, name, wanted)).length === 0 ? now : undefined;
  };
  const ready = await poll(shown, { forMs: deadline - Date.now(), signal });
  if (!ready) throw new TimeoutError(`The claim "${name}" is stored, but the namespace doesn't show it yet.`);
  return ready;
}

export async function createNamespace(exchange: Exchange): Promise<void> {
  const { metadata } = (await readObject(exchange, 'Namespace', namespaceBody)).object;
  const { name } = metadata;
  if (!name) throw refusal(400, 'metadata.name is required: the gateway takes no generateName');
  if (isOwn(exchange, name)) throw about(409, name, 'AlreadyExists', 'already exists');
  sendJson(exchange.response, 201, await claim(exchange, name, metadata));
}

/** `kubectl label`, `annotate` and `apply`, and the server-side apply with which Helm 4 makes a namespace. */
export async function patchNamespace(exchange: Exchange, name: string): Promise<void> {
  const [, type] =
    /^application\/(apply|merge|strategic-merge)-patch\+/.exec(exchange.request.headers['content-type'] ?? '') ?? [];
  if (!type) throw refusal(415, 'The gateway changes a namespace by a merge patch or by server-side apply.');
  const { metadata } = (await readObject(exchange, 'Namespace', namespaceBody)).object;
  const live = await readOwn(exchange, name);
  if (!live && type !== 'apply' && claimantFor(exchange, name)) throw notFound(name);
  sendJson(exchange.response, live ? 200 : 201, await claim(exchange, name, metadata, live));
}

/** The right to get it by name ends after its bindings. Until then a GET shows what a list doesn't, which confuses kubectl's wait. */
async function accessHasEnded(exchange: Exchange, name: string): Promise<boolean> {
  if (isOwn(exchange, name)) return false;
  return !(await mayGetNamespace(exchange, name)) || mayGetNamespace(exchange);
}

/** Answers once access has ended. The tenant's grace period and approval policies hold as for any claim. */
export async function deleteNamespace(exchange: Exchange, name: string): Promise<void> {
  const { response, query, signal } = exchange;
  const { dryRun: given = [], preconditions } = (await readObject(exchange, 'DeleteOptions', deleteOptions)).object;
  const dryRun = query.has('dryRun') || given.length > 0;
  const live = await readOwn(exchange, name);
  const claims = claimsFor(exchange, name, dryRun);
  if (!live) throw notFound(name);
  requireClaimed(live);
  if (
    (['uid', 'resourceVersion'] as const).some(
      (field) => (preconditions?.[field] ?? live.metadata[field]) !== live.metadata[field],
    )
  )
    throw about(409, name, 'Conflict', "doesn't meet the preconditions");
  // Deleting a claim a second time would release the brake, which a retry of kubectl's must not do.
  const isDeleted = (await claims.list()).some((one) => one.name === name && ['Held', 'Deleting'].includes(one.phase));
  if (!isDeleted) await claims.delete(name);
  if (!dryRun) {
    await poll(() => accessHasEnded(exchange, name), { forMs: WAIT_MS, signal });
    const left = (await claims.list()).find((one) => one.name === name);
    if (left?.phase === 'Held')
      response.setHeader('warning', `299 - ${JSON.stringify(left.message.replace(/[^ -~]/g, '?'))}`);
  }
  const details = { name, kind: 'namespaces', uid: live.metadata.uid };
  sendJson(response, 200, { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success', details });
}
