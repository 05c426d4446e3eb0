import pLimit from 'p-limit';
import { mustBeNew, type SubmitOptions } from '../client/apply.js';
import { readManifests } from '../client/files.js';
import { toManifests, type Manifest } from '../client/manifests.js';
import type { Tenantry } from '../client/tenantry.js';
import { InputError, messageOf, UnavailableError, UserError } from '../model/errors.js';
import { API_VERSION, ROLES, type RoleName } from '../model/names.js';
import { withClient, type GlobalFlags } from './connection.js';
import { finish, Progress, type WaitFlags } from './progress.js';
import { print, printAs, remark } from './terminal.js';

const AT_ONCE = 8;

/** One tenant's failure doesn't stop the others. */
export async function applyAll(
  client: Tenantry,
  manifests: Manifest[],
  flags: WaitFlags,
  options?: SubmitOptions,
): Promise<void> {
  const prepared = await client.prepare(manifests);
  const stored = await client.applySettings(manifests);
  for (const { kind, name, action } of stored) print(`${kind.toLowerCase()}/${name} ${action}`);

  const errors: unknown[] = [];
  const progress = new Progress();
  const deadline = Date.now() + flags.timeout * 1000;
  await pLimit(AT_ONCE).map(prepared, async (one) => {
    // Once waiting is pointless, the rest are still stored.
    const wait = flags.wait && Date.now() < deadline && !errors.some((error) => error instanceof UnavailableError);
    try {
      await finish(
        client,
        await client.submit(one, options),
        { wait, timeout: Math.ceil((deadline - Date.now()) / 1000) },
        progress,
      );
      if (flags.wait && !wait && errors.length === 0)
        errors.push(new UserError(`Timed out after ${flags.timeout} s; the rest go on in the background.`));
    } catch (error) {
      errors.push(error);
    }
  });
  for (const { name } of stored.filter(({ kind }) => kind === 'TenantRole' && flags.wait && errors.length === 0))
    await client.roles.wait(name, { timeoutMs: Math.max(1000, deadline - Date.now()) });
  for (const { kind, name } of stored.filter(({ kind }) => kind.endsWith('Store') && flags.wait && errors.length === 0))
    await client[kind === 'DataStore' ? 'dataStores' : 'backupStores'].wait(
      { metadata: { name } },
      { timeoutMs: Math.max(1000, deadline - Date.now()) },
    );
  if (errors.length > 1) throw new UserError([...new Set(errors.map(messageOf))].join('\n'));
  if (errors.length > 0) throw errors[0];
}

export async function apply(flags: GlobalFlags & WaitFlags & { filename: string[] }): Promise<void> {
  const manifests = await readManifests(flags.filename, remark('note'));
  await withClient(flags, (client) => applyAll(client, manifests, flags));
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
  Partial<Record<RoleName | 'namespace' | 'quota' | 'cluster', string[]>> & { dryRun?: boolean; controlPlane?: string };

export async function create(flags: CreateFlags, name: string): Promise<void> {
  const access = ROLES.flatMap((role) => (flags[role] ? [{ role, subjects: flags[role].map(toSubject) }] : []));
  const spec = {
    namespaces: flags.namespace?.map((namespace) => ({ name: namespace })),
    access: access.length > 0 ? access : undefined,
    placement: flags.cluster && { clusters: flags.cluster },
    controlPlane: flags.controlPlane === undefined ? undefined : { version: flags.controlPlane },
    quota: flags.quota && { hard: Object.fromEntries(flags.quota.map(toAmount)) },
  };
  const manifests = toManifests([{ value: { apiVersion: API_VERSION, kind: 'Tenant', metadata: { name }, spec } }]);
  if (flags.dryRun) return printAs('yaml', manifests[0]?.object);
  await withClient(flags, (client) => applyAll(client, manifests, flags, { precondition: mustBeNew }));
}
