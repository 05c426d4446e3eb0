import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readManifests } from '../client/files.js';
import { memberName, startSession, type DevSession } from '../dev/session.js';
import { InputError, messageOf, UserError } from '../model/errors.js';
import { OPERATOR_ROLE } from '../model/names.js';
import { applyAll } from './apply.js';
import { shutdownSignal } from './shutdown.js';
import { note, print } from './terminal.js';

interface DevFlags {
  dir?: string;
  binDir?: string;
  example?: boolean;
  clusters: number;
}

const MOST_CLUSTERS = 9;

/** One that exists may have been changed by its user, and is left as it is. */
async function provisionExample({ client }: DevSession, name: string, file: string): Promise<void> {
  if (await client.session.find(name)) return;
  const path = fileURLToPath(new URL(`../../examples/${file}`, import.meta.url));
  note(`Provisioning ${path}`);
  await applyAll(client, await readManifests([path]), { wait: true, timeout: 60 }).catch((error: unknown) =>
    note(`warning: ${messageOf(error)}`),
  );
}

function welcome({ stack, members, envFile }: DevSession, consoleLink: string, example = false): string {
  const first = example ? 'tenantry describe acme' : 'tenantry create acme';
  const path = /^[\w./-]+$/.test(envFile) ? envFile : `'${envFile.replaceAll("'", `'\\''`)}'`;
  return `
Tenantry is running. Ctrl-C stops it; its state stays in ${stack.dir}.

  Console       ${consoleLink}
  Temporal UI   ${stack.temporalUi}/namespaces/tenantry/workflows
  Kubernetes    ${stack.server}${members.map(({ server, kubeconfig }, index) => `\n  ${memberName(index).padEnd(14)}${server}, with ${kubeconfig}`).join('')}

In another terminal, run this one line:

  . ${path}

Then try:

  ${first}
  (umask 077; tenantry kubeconfig acme > acme.kubeconfig)
  kubectl --kubeconfig acme.kubeconfig create configmap hello
  kubectl --kubeconfig acme.kubeconfig get pods -n kube-system    # refused
  tenantry history acme${members.length > 0 ? `\n  tenantry cluster list${example ? '\n  tenantry describe fleet' : ''}` : ''}
  tenantry delete acme
`;
}

/** A worker that dies is replaced, as a Deployment would: killing it is a thing to try. */
async function keepWorker(
  session: DevSession,
  worker: { exited: Promise<unknown> },
  stopping: () => boolean,
): Promise<void> {
  for (let current = worker; ; current = await session.startWorker()) {
    await current.exited;
    if (stopping()) return;
    note('The worker ended; starting another.');
  }
}

export async function dev({ dir, binDir, example, clusters }: DevFlags): Promise<void> {
  if (clusters > MOST_CLUSTERS) throw new InputError(`--clusters can be at most ${MOST_CLUSTERS}.`);
  const signal = shutdownSignal();
  const interrupted = once(signal, 'abort');
  const state = dir ?? join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'tenantry', 'dev');
  const session = await startSession({ dir: state, binDir, clusters, signal, log: note }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!session) return;
  let stopping = false;
  try {
    const [worker, api, token] = await Promise.all([
      session.startWorker(),
      session.startApi(),
      session.token('dev-console', OPERATOR_ROLE),
    ]);
    note('worker and API are ready');
    await session.addMembers();
    if (example && !signal.aborted) await provisionExample(session, 'acme', 'acme.yaml');
    if (example && clusters > 1 && !signal.aborted) await provisionExample(session, 'fleet', 'fleet.yaml');
    if (!signal.aborted) print(welcome(session, `${api.url}/#token=${token}`, example));
    const ending = await Promise.race([
      interrupted,
      ...[session.stack, ...session.members].map(({ failed }) => failed),
      keepWorker(session, worker, () => stopping),
    ]);
    if (ending instanceof Error) throw new UserError(ending.message);
  } finally {
    stopping = true;
    note('Stopping…');
    await session.stop();
  }
}
