import { withEitherClient, type GlobalFlags } from '../../cli/connection.js';
import type { WaitFlags } from '../../cli/progress.js';
import { askForName, note, print, printAs, table } from '../../cli/terminal.js';
import type { ClaimMethods } from '../../client/remote/index.js';
import type { ClaimSummary } from './client.js';

async function finish(claims: ClaimMethods, asked: ClaimSummary, { wait, timeout }: WaitFlags): Promise<void> {
  const { name, phase, message } = wait ? await claims.wait(asked, { timeoutMs: timeout * 1000 }) : asked;
  print(`namespace/${name} ${phase}`);
  if (phase === 'Held' || asked.expiresAt) note(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
}

export function create(
  flags: GlobalFlags & WaitFlags & { ttl?: string } & Partial<Record<'label' | 'annotation', Record<string, string>>>,
  tenant: string,
  name: string,
): Promise<void> {
  return withEitherClient(flags, async (client) =>
    finish(
      client.claims(tenant),
      await client.claims(tenant).create(name, { labels: flags.label, annotations: flags.annotation, ttl: flags.ttl }),
      flags,
    ),
  );
}

export async function remove(
  flags: GlobalFlags & WaitFlags & { yes?: boolean; now?: boolean; reason?: string },
  tenant: string,
  name: string,
): Promise<void> {
  if (!flags.yes) {
    note(
      `Everything in the namespace "${name}" will be destroyed${flags.now ? '' : ", after the tenant's grace period if it has one"}.`,
    );
    await askForName('namespace', name);
  }
  await withEitherClient(flags, async (client) =>
    finish(
      client.claims(tenant),
      await client.claims(tenant).delete(name, { now: flags.now, reason: flags.reason }),
      flags,
    ),
  );
}

export function restore(flags: GlobalFlags & WaitFlags, tenant: string, name: string): Promise<void> {
  return withEitherClient(flags, async (client) =>
    finish(client.claims(tenant), await client.claims(tenant).restore(name), flags),
  );
}

export function extend(flags: GlobalFlags & WaitFlags & { by: string }, tenant: string, name: string): Promise<void> {
  return withEitherClient(flags, async (client) =>
    finish(client.claims(tenant), await client.claims(tenant).extend(name, flags.by), flags),
  );
}

export function list(flags: GlobalFlags, tenant: string): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const items = await client.claims(tenant).list();
    if (flags.output) await printAs(flags.output, { items });
    else if (items.length === 0) note(`No claims yet. Try "tenantry namespace create ${tenant} ${tenant}-test".`);
    else
      print(table([['NAME', 'PHASE', 'MESSAGE'], ...items.map(({ name, phase, message }) => [name, phase, message])]));
  });
}
