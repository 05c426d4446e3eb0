import pLimit from 'p-limit';
import { send, type Submission } from '../client/requests.js';
import type { VerbAction } from '../client/verbs.js';
import { specOf } from '../features/classes/state.js';
import { releasedOf } from '../features/deletion/state.js';
import { ConflictError, InputError, messageOf, UserError } from '../platform/errors.js';
import { sameJson } from '../platform/same-json.js';
import type { Tenant } from '../tenant/schema.js';
import type { Precondition, Verb } from '../tenant/verb.js';
import type { EitherClient } from './connection.js';
import { finish, Progress, type WaitFlags } from './progress.js';

export const AT_ONCE = 8;

/** To Kubernetes an empty selector means all, and it is what an unset shell variable leaves. */
export function listSelected(client: EitherClient, selector: string): Promise<Tenant[]> {
  if (!selector.trim()) throw new InputError('The selector is empty. Give labels, such as -l team=payments.');
  return client.list(selector);
}

export function sendVerb(
  client: EitherClient,
  ...request: [verb: Verb<VerbAction>, name: string, input: object, precondition?: Precondition]
): Promise<Submission> {
  return 'session' in client ? send(client.session, ...request) : client.send(...request);
}

export function throwAll(errors: unknown[]): void {
  if (errors.length > 1) throw new UserError([...new Set(errors.map(messageOf))].join('\n'));
  if (errors.length > 0) throw errors[0];
}

/** What a person who confirms has gone by. */
const atStake = (tenant: Tenant): unknown[] => [specOf(tenant).deletion, tenant.status?.namespaces, releasedOf(tenant)];

/** Asks the same of these very tenants, and of no later one of the same name. One's failure doesn't stop the others. Gives the failures. */
export async function askEach(
  client: EitherClient,
  verb: Verb<VerbAction>,
  tenants: Tenant[],
  flags: WaitFlags & { input?: object },
): Promise<unknown[]> {
  const errors: unknown[] = [];
  const progress = new Progress(tenants.length);
  const fail = (error: unknown): undefined => void errors.push(error);
  // All are stored before any is waited for, so that a suspension reaches the last as soon as the first.
  const submissions = await pLimit(AT_ONCE).map(tenants, (shown) =>
    sendVerb(client, verb, shown.metadata.name, flags.input ?? {}, (live) => {
      const { name, uid } = shown.metadata;
      if (live?.metadata.uid !== uid) throw new ConflictError(`The tenant "${name}" was replaced meanwhile.`);
      if (verb.command?.confirm && live && !sameJson(atStake(live), atStake(shown)))
        throw new ConflictError(`The tenant "${name}" has changed since it was listed. Run the command again.`);
    }).catch(fail),
  );
  const deadline = Date.now() + flags.timeout * 1000;
  await pLimit(AT_ONCE).map(submissions, async (submission) => {
    const timeout = Math.max(1, Math.ceil((deadline - Date.now()) / 1000));
    if (submission) await finish(client, submission, { wait: flags.wait, timeout }, progress).catch(fail);
  });
  return errors;
}
