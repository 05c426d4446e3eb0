import { createInterface } from 'node:readline';
import { tolerate } from '../kube/errors.js';
import { ConflictError, InputError, UserError } from '../model/errors.js';
import type { Tenant } from '../model/tenant.js';
import { describePlan } from './changes.js';
import { withClient, type GlobalFlags } from './connection.js';
import { finish, type WaitFlags } from './progress.js';

async function confirm(name: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new InputError(`Not deleted: there is no terminal to ask on. Add --yes to delete "${name}".`);
  process.stderr.write(`\nType the tenant's name to delete it: `);
  for await (const answer of createInterface({ input: process.stdin })) {
    if (answer.trim() === name) return void process.stdin.unref();
    break;
  }
  process.stdin.unref();
  throw new UserError('Not deleted.');
}

export function remove(flags: GlobalFlags & WaitFlags & { yes?: boolean }, name: string): Promise<void> {
  return withClient(flags, async (client) => {
    const shown = await client.get(name);
    if (!flags.yes && !shown.metadata.deletionTimestamp) {
      const plan = await client.planDeletion(name).catch(tolerate(403));
      process.stderr.write(
        `${plan ? describePlan(plan, process.stderr) : `You may not see what the tenant "${name}" holds.`}\n`,
      );
      await confirm(name);
    }
    const precondition = (live: Tenant | undefined): void => {
      const same = live?.metadata.uid === shown.metadata.uid && live?.metadata.generation === shown.metadata.generation;
      if (!same && !flags.yes)
        throw new ConflictError(`Not deleted: the tenant "${name}" changed while you were asked.`);
    };
    await finish(client, await client.delete(name, { precondition }), flags);
  });
}
