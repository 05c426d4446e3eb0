import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readManifests } from '../client/manifests/files.js';
import { ensureBinaries } from '../dev/binaries.js';
import { findCondaTool } from '../dev/conda.js';
import { hasGo } from '../dev/go.js';
import { ensureImageOf } from '../dev/images.js';
import { installStores, needsGo, STORE_NAMES, type StoreName } from '../dev/node-stores.js';
import { expose, inOwnNetwork, obstacleToPods, runInOwnNetwork } from '../dev/own-network.js';
import { checkNodePrograms, startPods, type Pods } from '../dev/pods.js';
import { memberName, startSession, type DevSession } from '../dev/session.js';
import { InputError, messageOf, UserError } from '../platform/errors.js';
import { applyAll } from './apply.js';
import { shutdownSignal, note, print } from './terminal.js';

interface DevFlags {
  dir?: string;
  binDir?: string;
  example?: boolean;
  clusters: number;
  pods?: boolean;
  versions?: string[];
}

const MOST_CLUSTERS = 9;

const exampleFile = (name: string): string => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));

/** One that exists may have been changed by its user, and is left as it is. */
async function provisionExample({ client }: DevSession, name: string, file: string): Promise<void> {
  if (await client.session.find(name)) return;
  const path = exampleFile(file);
  note(`Provisioning ${path}`);
  await applyAll(client, await readManifests([path]), { wait: true, timeout: 180 }).catch((error: unknown) =>
    note(`warning: ${messageOf(error)}`),
  );
}

const WITH_PODS = `
And a tenant with a control plane of its own:

  tenantry apply -f ${exampleFile('dedicated/atlas.yaml')}
  (umask 077; tenantry kubeconfig atlas > atlas.kubeconfig)
  kubectl --kubeconfig atlas.kubeconfig get namespaces
  kubectl get pods -n tenantry-cp-atlas
  tenantry join-command atlas
  tenantry backup create atlas
`;

function welcome(
  { stack, members, envFile }: DevSession,
  links: { console: string; temporal: string },
  { example, pods }: DevFlags,
): string {
  const first = example ? 'tenantry describe acme' : 'tenantry create acme';
  const path = /^[\w./-]+$/.test(envFile) ? envFile : `'${envFile.replaceAll("'", `'\\''`)}'`;
  return `
Tenantry is running. Ctrl-C stops it; its state stays in ${stack.dir}.

  Console       ${links.console}
  Temporal UI   ${links.temporal}/namespaces/tenantry/workflows
  Gateway       https://${stack.gateway.address}
  Kubernetes    ${stack.server}${members.map(({ server, kubeconfig }, index) => `\n  ${memberName(index).padEnd(14)}${server}, with ${kubeconfig}`).join('')}

In another terminal${pods ? ', as root' : ''}, run this one line:

  . ${path}

Then try:

  ${first}
  (umask 077; tenantry kubeconfig acme > acme.kubeconfig)
  kubectl --kubeconfig acme.kubeconfig create configmap hello
  kubectl --kubeconfig acme.kubeconfig get namespaces              # only its own
  kubectl --kubeconfig acme.kubeconfig get pods -n kube-system     # refused
  tenantry history acme${members.length > 0 ? `\n  tenantry cluster list${example ? '\n  tenantry describe fleet' : ''}` : ''}
  tenantry delete acme
${pods ? WITH_PODS : ''}`;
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

/** Without Go and a conda tool, it does without the stores that need them. */
const offeredStores = (): StoreName[] =>
  STORE_NAMES.filter((name) => name !== 'default' && (!needsGo(name) || (hasGo() && findCondaTool())));

/** Installs what is needed while there is still a way out, and then runs this very command in a network of its own. */
async function enterOwnNetwork({ binDir, versions = [] }: DevFlags): Promise<void> {
  const obstacle = obstacleToPods();
  if (obstacle) throw new UserError(`Can't start with --pods: ${obstacle}.`);
  checkNodePrograms(await ensureBinaries({ binDir, log: note }));
  for (const version of versions) await ensureImageOf(version, { log: note });
  await installStores(offeredStores(), { log: note });
  if (!offeredStores().some(needsGo))
    note('SQL DataStores and konnectivity are left out. They need Go 1.26 or later, and micromamba, mamba or conda.');
  process.exitCode = await runInOwnNetwork(process.argv.slice(1));
}

export async function dev(flags: DevFlags): Promise<void> {
  const { dir, binDir, example, clusters } = flags;
  if (clusters > MOST_CLUSTERS) throw new InputError(`--clusters can be at most ${MOST_CLUSTERS}.`);
  if (flags.versions && !flags.pods) throw new InputError('--versions goes with --pods.');
  if (flags.pods && !inOwnNetwork()) return enterOwnNetwork(flags);
  const signal = shutdownSignal();
  // The command that put us in this network has been killed.
  if (flags.pods) process.once('disconnect', () => process.kill(process.pid)).channel?.unref();
  const interrupted = once(signal, 'abort');
  const state = dir ?? join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'tenantry', 'dev');
  const session = await startSession({ dir: state, binDir, clusters, signal, log: note }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!session) return;
  let stopping = false;
  let pods: Pods | undefined;
  try {
    const outside = (url: string): Promise<string> => (flags.pods ? expose(url) : Promise.resolve(url));
    const temporal = await outside(session.stack.temporalUi);
    const [worker, api, token] = await Promise.all([
      session.startWorker(),
      session.startApi(['--temporal-ui', temporal, '--gateway', `https://${session.stack.gateway.address}`]),
      // Adding a cluster or a store takes an administrator, which whoever runs this stack is already.
      session.token('dev-console', 'cluster-admin'),
      session.startGateway(),
    ]);
    note('worker, API and gateway are ready');
    const consoleUrl = await outside(api.url);
    await session.addMembers();
    if (flags.pods) pods = await startPods(session, { stores: offeredStores(), versions: flags.versions });
    if (pods)
      note(`the node, the BackupStore default and the DataStores ${Object.keys(pods.stores).join(', ')} are ready`);
    if (example && !signal.aborted) await provisionExample(session, 'acme', 'acme.yaml');
    if (example && clusters > 1 && !signal.aborted) await provisionExample(session, 'fleet', 'fleet.yaml');
    if (example && pods && !signal.aborted) await provisionExample(session, 'atlas', 'dedicated/atlas.yaml');
    if (!signal.aborted) print(welcome(session, { console: `${consoleUrl}/#token=${token}`, temporal }, flags));
    const ending = await Promise.race([
      interrupted,
      ...[session.stack, ...session.members, ...(pods ? [pods] : [])].map(({ failed }) => failed),
      keepWorker(session, worker, () => stopping),
    ]);
    if (ending instanceof Error) throw new UserError(ending.message);
  } finally {
    stopping = true;
    note('Stopping…');
    await Promise.all([pods?.stop(), session.stop()]);
  }
}
