// A tenant's whole life on a throwaway local stack. It checks each claim that it makes, and exits 0 only if all hold.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSession } from '../dist/dev/session.js';

const dir = mkdtempSync(join(tmpdir(), 'tenantry-demo-'));
process.on('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
process.on('SIGINT', () => process.exit(130));
copyFileSync(new URL('../examples/acme.yaml', import.meta.url), join(dir, 'acme.yaml'));

const chapter = (title) => console.log(`\n━━ ${title}`);

chapter('Start etcd, Kubernetes, Temporal and a worker');
const session = await startSession({ dir: join(dir, 'stack'), disposable: true, log: console.log });

async function run(line, expected = 0) {
  console.log(`\n$ ${line}`);
  const env = { ...process.env, HOME: dir, STACK: session.envFile };
  const [code] = await once(
    spawn('sh', ['-c', `. "$STACK" && ${line}`], { cwd: dir, env, stdio: ['ignore', 1, 2] }),
    'exit',
  );
  assert.equal(code, expected, `"${line}" exited with ${code}`);
}

try {
  const worker = await session.startWorker();

  chapter('Create');
  await run('tenantry apply -f acme.yaml');

  chapter("Use the tenant's kubeconfig: at home it works, and elsewhere it doesn't");
  await run('tenantry kubeconfig acme > acme.kubeconfig');
  await run('kubectl --kubeconfig acme.kubeconfig create configmap hello');
  await run('kubectl --kubeconfig acme.kubeconfig get pods -n kube-system', 1);

  chapter('Update: rename a group');
  await run("sed 's/acme-devs/acme-engineers/' acme.yaml > renamed.yaml");
  await run('tenantry plan -f renamed.yaml');
  await run('tenantry apply -f renamed.yaml');
  await run('kubectl auth can-i get pods -n acme-web --as someone --as-group acme-devs', 1);

  chapter('Kill the worker in the middle of an update');
  console.log('The controller manager is stopped, so that the update has to wait for its new quota to be enforced.');
  await session.stack.stopServer('kube-controller-manager');
  await run(`sed "s/pods: '100'/services: '20'/" renamed.yaml | tenantry apply -f - --no-wait`);
  await run(
    `kubectl wait tenant/acme --for=jsonpath='{.status.conditions[0].reason}'=Waiting --timeout=60s && tenantry get`,
  );
  await worker.stop('SIGKILL');
  console.log(`\nKilled the worker (pid ${worker.pid}). A new one carries on from the same step.`);
  await Promise.all([session.stack.startServer('kube-controller-manager'), session.startWorker()]);
  await run('kubectl wait tenant/acme --for=condition=Ready --timeout=90s && tenantry describe acme');

  chapter('Delete');
  await run('tenantry delete acme --yes');
  await run('kubectl get namespace acme-web', 1);

  chapter('The audit trail outlives the tenant');
  await run('tenantry history acme');
} finally {
  await session.stop();
}
