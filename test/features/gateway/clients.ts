import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ensureCondaPackages } from '../../../src/dev/conda.js';
import { eventually } from '../../support/eventually.js';
import { binding, clusterRole, pod, rule, send } from '../../support/objects.js';
import { run } from '../../support/stack.js';

/** Installs a chart of one ConfigMap with real Helm. */
export async function helmInstall(stack, env, ...args) {
  const tools = await ensureCondaPackages(['kubernetes-helm=4.2.0', 'docker-compose=5.5.1']);
  const chart = join(stack.dir, 'chart');
  mkdirSync(join(chart, 'templates'), { recursive: true });
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: hello\nversion: 1.0.0\n');
  writeFileSync(
    join(chart, 'templates/map.yaml'),
    'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n',
  );
  const home = join(stack.dir, 'helm');
  return run(join(tools, 'helm'), ['install', 'hello', chart, '--create-namespace', ...args], {
    env: { KUBECACHEDIR: home, HELM_CACHE_HOME: home, ...env },
  });
}

export function testClients({ stack, users }) {
  describe('real clients', () => {
    const printed = async (user, ...args) => {
      const { code, stdout, stderr } = await user.kubectl(...args);
      expect(code, stderr).toBe(0);
      return stdout.trim();
    };

    beforeAll(async () => {
      await stack.readyForPods('acme-a', 'acme-c', 'rival-a');
      for (const [namespace, name] of [
        ['acme-a', 'first'],
        ['acme-c', 'second'],
        ['rival-a', 'foreign'],
      ])
        await send(stack.kube, pod(namespace, name));
    });

    test.for(['olga', 'holder'])("kubectl gives %s the tenant's namespaces, pods and classes", async (name) => {
      const user = users[name];
      expect(await printed(user, 'get', 'namespaces')).toMatch(
        /^NAME +STATUS +AGE\nacme-a +Active.*\nacme-a-b .*\nacme-c .*$/,
      );
      expect(await printed(user, 'get', 'pods', '-A', '--chunk-size=1')).toMatch(
        /^NAMESPACE +NAME +READY.*\nacme-a +first .*\nacme-c +second .*$/,
      );
      expect(await printed(user, 'get', 'storageclasses', '-o', 'name')).toBe('storageclass.storage.k8s.io/fast');
      expect(await printed(user, 'auth', 'can-i', 'list', 'pods', '-A')).toBe('yes');
      expect(await user.kubectl('auth', 'can-i', 'delete', 'pods', '-A')).toMatchObject({ code: 1, stdout: 'no\n' });
      expect((await user.kubectl('get', 'storageclass', 'slow')).stderr).toContain('Forbidden');
    });

    test("kubectl makes, labels and deletes an owner's namespace, and nobody else's", async () => {
      const { olga, vera } = users;
      expect(await printed(olga, 'create', 'namespace', 'acme-new')).toBe('namespace/acme-new created');
      await printed(olga, '-n', 'acme-new', 'create', 'configmap', 'at-once');
      await printed(olga, 'label', 'namespace', 'acme-new', 'env=test');
      expect(await printed(olga, 'get', 'namespaces', '-l', 'env=test', '-o', 'name')).toBe('namespace/acme-new');
      const labelling = async () =>
        (await stack.history('acme')).find((record) => JSON.stringify(record.steps).includes('label env'));
      await eventually(labelling).toMatchObject({ operation: 'claim', actor: { name: olga.user } });
      for (const [user, args, why] of [
        [olga, ['create', 'namespace', 'acme-a'], /already exists/],
        [olga, ['create', 'namespace', 'rival-b'], /begin with "acme-"/],
        [
          olga,
          ['label', 'namespace', 'acme-new', 'pod-security.kubernetes.io/enforce=privileged', '--overwrite'],
          /pod-security/,
        ],
        [olga, ['delete', 'namespace', 'acme-a'], /in the Tenant's spec/],
        [olga, ['delete', 'namespace', 'rival-a'], /forbidden/],
        [vera, ['create', 'namespace', 'acme-mine'], /takes the role owner/],
      ])
        expect(await user.kubectl(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(why) });
      await printed(olga, 'create', 'namespace', 'acme-dry', '--dry-run=server');
      expect(await stack.kube.get('NamespaceClaim', 'acme-dry', 'tenantry-claims-acme')).toBeUndefined();
      await printed(olga, 'delete', 'namespace', 'acme-new');
      await stack.gone('Namespace', 'acme-new');
    });

    test("a namespace's deletion is answered only once a GET no longer shows it", async () => {
      const { olga } = users;
      const path = '/api/v1/namespaces/acme-brief';
      await printed(olga, 'create', 'namespace', 'acme-brief');
      // Like the tenant's own ClusterRole, this outlasts the namespace's bindings, but for as long as the test wants.
      const role = clusterRole('brief', {}, [{ ...rule('namespaces', 'get'), resourceNames: ['acme-brief'] }]);
      await stack.put(role, binding(undefined, 'brief', 'brief', olga.subject));
      const answers = olga.send(path, { method: 'DELETE' }).then(async (deleted) => [deleted, await olga.send(path)]);
      await eventually(() => stack.kube.get('Namespace', 'acme-brief')).toHaveProperty('metadata.deletionTimestamp');
      await stack.kubectl(['delete', 'clusterrolebinding,clusterrole', 'brief']);
      expect(await answers).toMatchObject([{ status: 200 }, { status: 404 }]);
      await stack.gone('Namespace', 'acme-brief');
    });

    test('Helm installs into a new namespace, and into one that the tenant has', async () => {
      for (const namespace of ['acme-helm', 'acme-c']) {
        const { code, stderr } = await helmInstall(stack, { KUBECONFIG: users.olga.kubeconfig }, '-n', namespace);
        expect(code, stderr).toBe(0);
        expect(await stack.kube.get('ConfigMap', 'hello', namespace)).toBeDefined();
      }
    });

    test("k9s shows the tenant's pods in all namespaces, and follows them", async () => {
      const k9s = join(await ensureCondaPackages(['k9s=0.50.18']), 'k9s');
      const home = join(stack.dir, 'k9s');
      mkdirSync(home);
      writeFileSync(join(home, 'config.yaml'), 'k9s:\n  skipLatestRevCheck: true\n');
      const env = {
        ...process.env,
        TERM: 'xterm',
        HOME: home,
        K9S_CONFIG_DIR: home,
        KUBECONFIG: users.olga.kubeconfig,
      };
      const command = `stty rows 40 cols 200; exec ${k9s} --splashless --all-namespaces --command pods --logFile ${home}/log`;
      const terminal = spawn('script', ['-qec', command, '/dev/null'], { env });
      onTestFinished(() => void terminal.kill());
      let screen = '';
      terminal.stdout.on('data', (chunk) => (screen += chunk));
      await eventually(() => screen).toMatch(/first[^]*second/);
      await send(stack.kube, pod('acme-a', 'zzzzzz'));
      await eventually(() => screen).toContain('zzzzzz');
      expect(screen).not.toContain('foreign');
    });
  });
}
