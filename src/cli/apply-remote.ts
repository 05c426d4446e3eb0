import pLimit from 'p-limit';
import { isTenant, problemAt, type Manifest } from '../client/manifests/index.js';
import type { Plan } from '../client/plan.js';
import type { RemoteClient } from '../client/remote/index.js';
import { InputError } from '../platform/errors.js';
import type { TenantManifest } from '../tenant/schema.js';
import { AT_ONCE, throwAll } from './many.js';
import { finish, Progress, type WaitFlags } from './progress.js';
import type { PruneFlags } from './prune.js';

type Flags = PruneFlags & { mustBeNew?: boolean };

const headersOf = ({ mustBeNew }: Flags): Record<string, string> => (mustBeNew ? { 'if-none-match': '*' } : {});

/** The API takes one object at a time, so it can't check a Tenant against a class or a role of the same input. */
function tenantsOf(manifests: Manifest[], { prune, selector }: Flags): TenantManifest[] {
  if (prune ?? selector) throw new InputError("--prune doesn't work through the HTTP API.");
  const others = manifests.filter((one): boolean => !isTenant(one));
  if (others.length > 0)
    throw new InputError(
      others.map((one) => problemAt(one, ['kind'], 'only Tenants are applied through the HTTP API')),
    );
  return manifests.filter(isTenant).map(({ object }) => object);
}

export async function planRemotely(client: RemoteClient, manifests: Manifest[], flags: Flags): Promise<Plan[]> {
  return pLimit(AT_ONCE).map(tenantsOf(manifests, flags), (tenant) => client.plan(tenant, headersOf(flags)));
}

/** All are planned first, so that one bad manifest refuses the lot. */
export async function applyRemotely(
  client: RemoteClient,
  manifests: Manifest[],
  flags: Flags & WaitFlags,
): Promise<void> {
  const problems = (await planRemotely(client, manifests, flags)).flatMap((plan) => plan.problems);
  if (problems.length > 0) throw new InputError(problems);
  const [progress, errors] = [new Progress(manifests.length), [] as unknown[]];
  await pLimit(AT_ONCE).map(tenantsOf(manifests, flags), (tenant) =>
    client
      .apply(tenant, headersOf(flags))
      .then((submission) => finish(client, submission, flags, progress))
      .catch((error: unknown) => void errors.push(error)),
  );
  throwAll(errors);
}
