import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readManifests } from '../client/files.js';
import { startSession, type DevSession } from '../dev/session.js';
import { messageOf, UserError } from '../model/errors.js';
import { OPERATOR_ROLE } from '../model/names.js';
import { applyAll } from './apply.js';
import { shutdownSignal } from './shutdown.js';
import { note, print } from './terminal.js';

interface DevFlags {
  dir?: string;
  binDir?: string;
  example?: boolean;
}

const EXAMPLE = fileURLToPath(new URL('../../examples/acme.yaml', import.meta.url));

/** One that exists may have been changed by its user, and is left as it is. */
async function provisionExample({ client }: DevSession): Promise<void> {
  if (await client.session.find('acme')) return;
  note(`Provisioning ${EXAMPLE}`);
  await applyAll(client, await readManifests([EXAMPLE]), { wait: true, timeout: 60 }).catch((error: unknown) =>
    note(`warning: ${messageOf(error)}`),
  );
}

function welcome({ stack, envFile }: DevSession, consoleLink: string, example = false): string {
  const first = example ? 'tenantry describe acme' : 'tenantry create acme';
  const path = /^[\w./-]+$/.test(envFile) ? envFile : `'${envFile.replaceAll("'", `'\\''`)}'`;
  return `
Tenantry is running. Ctrl-C stops it; its state stays in ${stack.dir}.

  Console       ${consoleLink}
  Temporal UI   ${stack.temporalUi}/namespaces/tenantry/workflows
  Kubernetes    ${stack.server}

In another terminal, run this one line:

  . ${path}

Then try:

  ${first}
  (umask 077; tenantry kubeconfig acme > acme.kubeconfig)
  kubectl --kubeconfig acme.kubeconfig create configmap hello
  kubectl --kubeconfig acme.kubeconfig get pods -n kube-system    # refused
  tenantry history acme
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

export async function dev({ dir, binDir, example }: DevFlags): Promise<void> {
  const signal = shutdownSignal();
  const interrupted = once(signal, 'abort');
  const state = dir ?? join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'tenantry', 'dev');
  const session = await startSession({ dir: state, binDir, signal, log: note }).catch((error: unknown) => {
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
    if (example && !signal.aborted) await provisionExample(session);
    if (!signal.aborted) print(welcome(session, `${api.url}/#token=${token}`, example));
    const ending = await Promise.race([interrupted, session.stack.failed, keepWorker(session, worker, () => stopping)]);
    if (ending instanceof Error) throw new UserError(ending.message);
  } finally {
    stopping = true;
    note('Stopping…');
    await session.stop();
  }
}
