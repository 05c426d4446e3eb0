import { RemoteClient } from '../client/remote/index.js';
import { Tenantry } from '../client/tenantry.js';
import type { VerbAction } from '../client/verbs.js';
import { InputError } from '../platform/errors.js';
import { tolerate } from '../platform/kube/errors.js';
import type { Prompt, Verb } from '../tenant/verb.js';
import { describePlan, tally } from './changes.js';
import { connectionOf, type EitherClient, type GlobalFlags, serverOf } from './connection.js';
import { askEach, listSelected, sendVerb, throwAll } from './many.js';
import { finish, type WaitFlags } from './progress.js';
import { askForCount, askForName, note } from './terminal.js';

type Flags = GlobalFlags & WaitFlags & { yes?: boolean; selector?: string } & Record<string, unknown>;

function promptFor(name: string, yes: boolean, connect: () => EitherClient): Prompt {
  const showDeletionPlan = async (): Promise<void> => {
    const plan = await connect().planDeletion(name).catch(tolerate(403));
    const text = plan ? describePlan(plan, process.stderr) : `You may not see what the tenant "${name}" holds.`;
    process.stderr.write(`${text}\n`);
  };
  return { name, yes, note, showDeletionPlan, read: () => connect().get(name), askForName };
}

async function runOnSelected(
  client: EitherClient,
  verb: Verb<VerbAction>,
  flags: Flags & { input: object },
): Promise<void> {
  const tenants = await listSelected(client, flags.selector ?? '');
  if (tenants.length === 0) return note('No tenant matches.');
  if (verb.command?.confirm && !flags.yes) {
    note(`${verb.summary.replace(/,.*/, '')}, for each of: ${tenants.map(({ metadata }) => metadata.name).join(', ')}`);
    await askForCount(tenants.length, verb.command.name);
  }
  const errors = await askEach(client, verb, tenants, flags);
  const outcomes = tenants.map((_, index) => ({
    kind: 'Tenant',
    outcome: index < errors.length ? 'failed' : verb.action,
  }));
  note(`Summary: ${tally(outcomes.reverse())}.`);
  throwAll(errors);
}

export function handlerOf(verb: Verb<VerbAction>): (flags: Flags, name?: string) => Promise<void> {
  return async (flags, name) => {
    if ((name === undefined) === (flags.selector === undefined))
      throw new InputError("Give either a tenant's name or a selector with -l.");
    // A question that needs nothing from the cluster is asked before the kubeconfig is read.
    let client: EitherClient | undefined;
    const server = serverOf(flags);
    const connect = (): EitherClient =>
      (client ??= server === undefined ? new Tenantry(connectionOf(flags)) : new RemoteClient({ ...flags, server }));
    const input = Object.fromEntries((verb.input ?? []).map((field) => [field.name, flags[field.name]]));
    try {
      if (name === undefined) return await runOnSelected(connect(), verb, { ...flags, input });
      const precondition = await verb.command?.confirm?.(promptFor(name, flags.yes ?? false, connect), input);
      const submission = await sendVerb(connect(), verb, name, input, precondition ?? undefined);
      await finish(connect(), submission, flags);
      if (flags.wait && verb.command?.nextStep) note(verb.command.nextStep(name));
    } finally {
      if (client instanceof Tenantry) await client.close();
    }
  };
}
