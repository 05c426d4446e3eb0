import pLimit from 'p-limit';
import { mustBeNew, type Prepared, type Stored, type SubmitOptions } from '../client/apply.js';
import type { WaitLimits } from '../client/kind-client.js';
import { readManifests, type ReadOptions } from '../client/manifests/files.js';
import { toManifests, type Manifest } from '../client/manifests/index.js';
import type { Registry } from '../client/registry.js';
import type { Submission } from '../client/requests.js';
import type { Tenantry } from '../client/tenantry.js';
import { VERBS } from '../client/verbs.js';
import { anonymous, describeField } from '../features/classes/fields.js';
import { followRollout } from '../features/classes/progress.js';
import { configKindOf } from '../kinds/index.js';
import { toTimestamp } from '../platform/duration.js';
import { InputError, UnavailableError, UserError } from '../platform/errors.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { API_VERSION, defaultNamespace, ROLES, type RoleName } from '../tenant/names.js';
import { applyRemotely, planRemotely } from './apply-remote.js';
import { alike, describePlans, named, tally } from './changes.js';
import { type GlobalFlags, withEitherClient } from './connection.js';
import { askEach, AT_ONCE, throwAll } from './many.js';
import { finish, Progress, type WaitFlags } from './progress.js';
import { confirmPruning, findPruned, type PruneFlags } from './prune.js';
import { note, print, printAs, remark } from './terminal.js';

/** Long enough for a cluster that answers to be prepared. Past it, the tenants' own status says what is wrong. */
const NEW_CLUSTER_MS = 30_000;

/** A selector passes over a Cluster that hasn't been prepared, so its tenant would end Failed, or Ready without it. */
async function awaitNewClusters(client: Tenantry, stored: Stored[], prepared: Prepared[], ms: number): Promise<void> {
  if (!prepared.some(({ manifest: { object } }) => object.spec?.placement?.selector ?? object.spec?.class)) return;
  const created = stored.filter(({ kind, action }) => kind === 'Cluster' && action === 'created');
  const timeoutMs = Math.min(ms, NEW_CLUSTER_MS);
  await Promise.allSettled(
    created.map(({ kind, name }) =>
      client.clusters.wait({ apiVersion: API_VERSION, kind, metadata: { name } }, { timeoutMs }),
    ),
  );
}

/** A Cluster is waited for only where a selector needs it, and then without failing. */
async function awaitStored(client: Tenantry, { kind: kindName, name }: Stored, limits: WaitLimits): Promise<void> {
  const kind = configKindOf(kindName);
  if (!kind || kind.name === 'Cluster') return;
  if (kind.name === 'TenantClass') return followRollout(client.classes, name, limits);
  if (kind.writtenBy === 'apply') {
    const { STATE, MESSAGE } = kind.row(await client[kind.client].wait(name, limits));
    return STATE === 'Invalid' ? note(`warning: ${kindName.toLowerCase()}/${name}: ${MESSAGE}.`) : undefined;
  }
  const registry: Registry<KubeObject> = client[kind.client];
  await registry.wait({ apiVersion: API_VERSION, kind: kind.name, metadata: { name } }, limits);
}

/** One tenant's failure doesn't stop the others. Gives the failures, and the tenants that had one. */
async function applyTenants(
  client: Tenantry,
  prepared: Prepared[],
  flags: WaitFlags & { deadline: number },
  options?: SubmitOptions,
): Promise<{ errors: unknown[]; failed: Set<Prepared> }> {
  const { deadline } = flags;
  const errors: unknown[] = [];
  const failed = new Set<Prepared>();
  const progress = new Progress(prepared.length);
  // Whoever releases a namespace goes first, or those that wait for it could take up every turn.
  const givers = new Set(prepared.flatMap(({ handovers = [] }) => handovers.map(({ from }) => from)));
  const early = new Map<Prepared, Submission | undefined>();
  await pLimit(AT_ONCE).map(prepared, async (one) => {
    const { name } = one.manifest.object.metadata;
    if (!givers.has(name)) return;
    const submission = await client.submit(one, options).catch((error: unknown) => void errors.push(error));
    early.set(one, submission);
    if (!submission) givers.delete(name);
  });
  await pLimit(AT_ONCE).map(prepared, async (one) => {
    // Once waiting is pointless, the rest are still stored.
    const wait = flags.wait && Date.now() < deadline && !errors.some((error) => error instanceof UnavailableError);
    try {
      const submission = early.has(one) ? early.get(one) : await client.submit(one, options);
      if (!submission) return void failed.add(one);
      for (const warning of one.warnings ?? []) note(`warning: ${submission.name}: ${warning}.`);
      const handovers = submission.handovers?.filter(({ from }) => givers.has(from));
      const timeout = Math.ceil((deadline - Date.now()) / 1000);
      await finish(client, { ...submission, handovers }, { wait, timeout }, progress);
      if (flags.wait && !wait && errors.length === 0)
        errors.push(new UserError(`Timed out after ${flags.timeout} s; the rest go on in the background.`));
    } catch (error) {
      errors.push(error);
      failed.add(one);
    }
  });
  return { errors, failed };
}

/** For several manifests: what was edited, grouped by like change, and how many of each kind had each outcome. */
function printSummary(prepared: Prepared[], failed: Set<Prepared>, others: { kind: string; action: string }[]): void {
  if (prepared.length + others.length < 2) return;
  const edits = prepared.flatMap((one) => (one.plan?.fields?.length && !failed.has(one) ? [one.plan] : []));
  for (const { first, names } of alike(edits.map(({ kind, name, fields = [] }) => ({ kind, name, fields })))) {
    note(`Changed in ${named(names)}:`);
    for (const field of names.length > 1 ? anonymous(first.fields, first.name) : first.fields)
      note(`  ${describeField(field)}`);
  }
  const tenants = prepared.map((one) => ({
    kind: 'Tenant',
    outcome: failed.has(one) ? 'failed' : (one.plan?.action ?? 'applied'),
  }));
  note(`Summary: ${tally([...tenants, ...others.map(({ kind, action }) => ({ kind, outcome: action }))])}.`);
}

/** Configuration goes first and claims last, whatever their order in the input, since each needs what comes before it. */
export async function applyAll(
  client: Tenantry,
  manifests: Manifest[],
  flags: WaitFlags & PruneFlags,
  options?: SubmitOptions,
): Promise<void> {
  const pruned = await findPruned(client, manifests, flags);
  let prepared = await client.prepare(manifests);
  await confirmPruning(pruned, flags);
  // Somebody may have taken long to answer.
  if (pruned.length > 0 && !flags.yes) prepared = await client.prepare(manifests);
  const report = (all: Stored[]): void => {
    for (const { kind, name, action } of all) print(`${kind.toLowerCase()}/${name} ${action}`);
  };
  const stored = await client.applySettings(manifests);
  report(stored);

  const deadline = Date.now() + flags.timeout * 1000;
  const limits = (): { timeoutMs: number } => ({ timeoutMs: Math.max(1000, deadline - Date.now()) });
  if (flags.wait) await awaitNewClusters(client, stored, prepared, limits().timeoutMs);
  const { errors, failed } = await applyTenants(client, prepared, { ...flags, deadline }, options);
  const claims = (await client.applyClaims(manifests).catch((error: unknown) => void errors.push(error))) ?? [];
  report(claims);
  const deleted: { kind: string; action: string }[] = [];
  try {
    throwAll(errors);
    for (const one of flags.wait ? stored : []) await awaitStored(client, one, limits());
    // Waiting takes a refused claim away again, which is right only for one that this command made.
    for (const { tenant, name } of claims.filter(({ action }) => flags.wait && action === 'created'))
      await client.claims(tenant).wait({ name, phase: 'Pending', message: '' }, limits());
    // Last, so that nothing is deleted on the word of files that couldn't be applied.
    const refusals = await askEach(client, VERBS.delete, pruned, flags);
    deleted.push(...pruned.slice(refusals.length).map(() => ({ kind: 'Tenant', action: 'deleted' })));
    throwAll(refusals);
  } finally {
    printSummary(prepared, failed, [...stored, ...claims, ...deleted]);
  }
}

export async function apply(
  flags: GlobalFlags & WaitFlags & PruneFlags & ReadOptions & { filename: string[] },
): Promise<void> {
  const manifests = await readManifests(flags.filename, remark('note'), flags);
  await withEitherClient(flags, (client) =>
    'session' in client ? applyAll(client, manifests, flags) : applyRemotely(client, manifests, flags),
  );
}

function toSubject(text: string): object {
  const [, namespace, account] = /^(?:system:)?serviceaccount:([^:]*):?(.*)$/i.exec(text) ?? [];
  if (namespace !== undefined) return { kind: 'ServiceAccount', namespace, name: account };
  return /^user:/i.test(text)
    ? { kind: 'User', name: text.slice('user:'.length) }
    : { kind: 'Group', name: text.replace(/^group:/i, '') };
}

function toAmount(pair: string): [string, string] {
  const [, resource, amount] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
  if (!resource || !amount)
    throw new InputError(`--quota ${pair}: write it as RESOURCE=AMOUNT, such as requests.cpu=20.`);
  return [resource, amount];
}

type CreateFlags = GlobalFlags &
  WaitFlags &
  Partial<Record<RoleName | 'namespace' | 'quota' | 'cluster', string[]>> & {
    adopt?: boolean;
    dryRun?: boolean;
    controlPlane?: string;
    class?: string;
    ttl?: number;
    label?: Record<string, string>;
  };

export async function create(flags: CreateFlags, name: string): Promise<void> {
  const access = ROLES.flatMap((role) => (flags[role] ? [{ role, subjects: flags[role].map(toSubject) }] : []));
  const { adopt } = flags;
  const names = flags.namespace ?? (adopt ? [defaultNamespace(name)] : undefined);
  const spec = {
    namespaces: names?.map((namespace) => ({ name: namespace, adopt })),
    access: access.length > 0 ? access : undefined,
    class: flags.class,
    expiresAt: flags.ttl && toTimestamp(Date.now() + flags.ttl * 1000),
    placement: flags.cluster && { clusters: flags.cluster },
    controlPlane: flags.controlPlane === undefined ? undefined : { version: flags.controlPlane, adopt },
    quota: flags.quota && { hard: Object.fromEntries(flags.quota.map(toAmount)) },
  };
  const metadata = { name, labels: flags.label };
  const manifests = toManifests([{ value: { apiVersion: API_VERSION, kind: 'Tenant', metadata, spec } }]);
  if (flags.dryRun) return printAs('yaml', manifests[0]?.object);
  await withEitherClient(flags, (client) =>
    'session' in client
      ? applyAll(client, manifests, flags, { precondition: mustBeNew })
      : applyRemotely(client, manifests, { ...flags, mustBeNew: true }),
  );
}

export async function plan(
  flags: GlobalFlags & PruneFlags & ReadOptions & { filename?: string[]; delete?: string },
): Promise<void> {
  if (!flags.filename && flags.delete === undefined)
    throw new InputError('Say what to plan: -f FILE or --delete NAME.');
  const manifests = flags.filename && (await readManifests(flags.filename, remark('note'), flags));
  await withEitherClient(flags, async (client) => {
    const pruned = 'session' in client ? await findPruned(client, manifests ?? [], flags) : [];
    const deleted = manifests ? pruned.map(({ metadata }) => metadata.name) : [flags.delete ?? ''];
    const plans = [
      ...(manifests
        ? await ('session' in client ? client.planAll(manifests) : planRemotely(client, manifests, flags))
        : []),
      ...(await pLimit(AT_ONCE).map(deleted, (name) => client.planDeletion(name))),
    ];
    const problems = plans.flatMap((one) => one.problems);
    if (problems.length > 0) throw new InputError(problems);
    if (flags.output) await printAs(flags.output, plans);
    else print(describePlans(plans, process.stdout));
  });
}
