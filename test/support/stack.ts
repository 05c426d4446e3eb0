import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect } from 'vitest';
import { Tenantry } from '../../src/client/tenantry.js';
import { startSession } from '../../src/dev/session.js';
import { isBehind } from '../../src/features/classes/kind.js';
import { secretTexts } from '../../src/platform/kube/secret-data.js';
import { sweepIdOf } from '../../src/tenant/operation.js';
import { eventually } from './eventually.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/main.js');

export async function run(command, args, { env = {}, input = '', cwd = ROOT } = {}) {
  // Only loopback is reached, and loading extra CA certificates slows every Node process.
  const child = spawn(command, args, { cwd, env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise((resolve) => child.on('close', resolve));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  return { stdout, stderr, code };
}

export const manifest = (name, spec = undefined, metadata = {}) => ({
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'Tenant',
  metadata: { name, ...metadata },
  spec,
});

export const namespaces = (...names) => names.map((name) => ({ name }));
export const grant = (role, ...groups) => ({ role, subjects: groups.map((name) => ({ kind: 'Group', name })) });

/** Real etcd, API server, controller manager and Temporal for one test file, with Tenantry installed. */
export class TestStack {
  dir;
  session;
  worker;
  #files = 0;
  #members = [];

  async start({ worker = [], clusters = 1, apiServerFlags = undefined } = {}) {
    this.dir = mkdtempSync(join(tmpdir(), 'tenantry-test-'));
    this.session = await startSession({ dir: this.dir, disposable: true, clusters, apiServerFlags });
    if (worker) this.worker = await this.session.startWorker(worker);
  }

  async stop() {
    await this.session?.stop();
    rmSync(this.dir, { recursive: true, force: true });
  }

  /** The same tools, aimed at a member cluster. */
  member(number) {
    const stack = this.session.members[number - 1];
    const dir = join(this.dir, `member-${number}`);
    return (this.#members[number] ??= Object.assign(new TestStack(), {
      dir,
      session: { stack, client: new Tenantry({ kubeconfig: stack.kubeconfig }) },
    }));
  }

  get client() {
    return this.session.client;
  }

  get kube() {
    return this.client.session.kube.with({ fieldManager: 'test' });
  }

  get servers() {
    return this.session.stack;
  }

  get workerLog() {
    return readFileSync(join(this.dir, 'logs/worker.log'), 'utf8');
  }

  file(contents) {
    const path = join(this.dir, `file-${this.#files++}`);
    writeFileSync(path, contents);
    return path;
  }

  cli(args, { env = {}, input = '' } = {}) {
    return run(process.execPath, [CLI, ...args], { env: { ...this.session.env, ...env }, input });
  }

  kubectl(args, { kubeconfig = this.servers.kubeconfig, input = '' } = {}) {
    const flags = ['--kubeconfig', kubeconfig, '--cache-dir', join(this.dir, 'kubectl-cache')];
    return run(join(this.servers.binDir, 'kubectl'), [...flags, ...args], { input });
  }

  /** `kubectl apply`, which must succeed. */
  async put(...items) {
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
    expect(await this.kubectl(['apply', '-f', '-'], { input })).toMatchObject({ code: 0 });
  }

  async sweep() {
    const { client, taskQueue } = await this.client.session.queue();
    return client.workflow.execute('sweep', { taskQueue, workflowId: `${sweepIdOf(taskQueue)}-test` });
  }

  async apply(name, spec = undefined, metadata = undefined) {
    return this.client.wait(await this.client.apply(manifest(name, spec, metadata)), { timeoutMs: 240_000 });
  }

  async remove(name) {
    await this.client.wait(await this.client.delete(name), { timeoutMs: 150_000 });
  }

  async status(name) {
    const tenant = await this.kube.get('Tenant', name);
    const current = tenant?.status?.conditions?.[0];
    return (
      tenant && {
        phase: current?.observedGeneration === tenant.metadata.generation && tenant.status.phase,
        message: current?.message,
      }
    );
  }

  reaches(name, phase, message = /./) {
    return eventually(() => this.status(name)).toEqual({ phase, message: expect.stringMatching(message) });
  }

  /** Waits until a class's rollout has answered its spec, and is in this state. */
  rollsTo(name, state, more = {}) {
    return eventually(async () => {
      const live = await this.kube.get('TenantClass', name);
      return !isBehind(live) && live.status.rollout;
    }).toMatchObject({ state, ...more });
  }

  /** The text of a Secret's key `password`, if it is there. */
  async passwordIn(namespace, name) {
    return secretTexts(await this.kube.get('Secret', name, namespace)).password;
  }

  gone(kind, name, namespace = undefined) {
    return eventually(() => this.kube.get(kind, name, namespace)).toBeUndefined();
  }

  async history(tenant) {
    const records = [];
    for await (const record of this.client.history({ tenant })) records.push(record);
    return records;
  }

  /** History once it has caught up with the status. */
  async settledHistory(tenant) {
    await eventually(async () => (await this.history(tenant)).at(-1)?.outcome).toMatch(/succeeded|failed/);
    return this.history(tenant);
  }

  /** Waits until the tenant's workflow has closed. */
  async idle(tenant) {
    const { client, taskQueue } = await this.client.session.queue();
    await client.workflow.getHandle(`${taskQueue}/tenant/${tenant}`).result();
  }

  /** Has the workflow compare everything, as if something had drifted, and waits for it. */
  async verify(tenant) {
    const { signalReconcile } = await import('../../src/tenant/temporal/start.js');
    await signalReconcile(await this.client.session.queue(), tenant, { verify: true });
    await this.idle(tenant);
  }

  /** Asks the API server's authorizer. `who` is a group, or `{ user }`. */
  async may(who, verb, resource, namespace = undefined, name = undefined) {
    const [, plural, group = '', subresource] = /^([^./]+)(?:\.([^/]+))?(?:\/(.+))?$/.exec(resource);
    const subject = typeof who === 'string' ? { user: 'somebody', groups: [who] } : who;
    const spec = { ...subject, resourceAttributes: { verb, resource: plural, group, subresource, namespace, name } };
    const body = { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec };
    return (await this.kube.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { body })).status
      .allowed;
  }

  token(account, role = undefined) {
    return this.session.token(account, role);
  }

  async kubeconfigOf(tenant) {
    return this.file(await this.client.kubeconfig(tenant));
  }

  /** A connection with the tenant's own credential. */
  async memberOf(tenant) {
    return new Tenantry({ kubeconfig: await this.kubeconfigOf(tenant) }).session.kube;
  }

  /** Pods need their namespace's default service account. */
  readyForPods(...names) {
    return Promise.all(
      names.map((name) => eventually(() => this.kube.get('ServiceAccount', 'default', name)).toBeDefined()),
    );
  }

  async operations(tenant) {
    return (await this.settledHistory(tenant))
      .filter(({ outcome }) => outcome !== 'interrupted')
      .map(({ operation }) => operation);
  }

  /** Whether real kubectl with this kubeconfig may list ConfigMaps there. */
  async worksIn(kubeconfig, namespace) {
    const { code, stderr } = await this.kubectl(['get', '--raw', `/api/v1/namespaces/${namespace}/configmaps`], {
      kubeconfig,
    });
    if (code !== 0) expect(stderr).toMatch(/Forbidden|Unauthorized|logged in/);
    return code === 0;
  }

  /** Every object that carries the tenant's label, and the Tenant. */
  async objectsOf(tenant) {
    const kinds = [
      'Namespace',
      'RoleBinding',
      'ClusterRole',
      'ClusterRoleBinding',
      'LimitRange',
      'ResourceQuota',
      'NetworkPolicy',
      'ConfigMap',
      'Secret',
      'ServiceAccount',
    ];
    const lists = await Promise.all(
      kinds.map((kind) => this.kube.list(kind, { labelSelector: `tenantry.io/tenant=${tenant}` })),
    );
    const objects = [...lists.flat(), await this.kube.get('Tenant', tenant)].filter(Boolean);
    return Object.fromEntries(
      objects.map((object) => [
        [object.kind, object.metadata.namespace, object.metadata.name].filter(Boolean).join('/'),
        object,
      ]),
    );
  }

  async versionsOf(tenant) {
    return Object.fromEntries(
      Object.entries(await this.objectsOf(tenant)).map(([key, { metadata }]) => [key, metadata.resourceVersion]),
    );
  }
}

export function useStack(options = {}) {
  const stack = new TestStack();
  beforeAll(() => stack.start(options));
  afterAll(() => stack.stop());
  return stack;
}
