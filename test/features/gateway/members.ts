import { beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../../support/eventually.js';
import { approvalPolicy } from '../../support/objects.js';
import { manifest } from '../../support/stack.js';

const prints = (pattern) => ({ code: 0, stdout: expect.stringMatching(pattern) });
const fails = (pattern, code = 1) => ({ code, stderr: expect.stringMatching(pattern) });

export function testMembers({ stack, users }) {
  describe('the CLI with no route to Temporal', () => {
    let api;
    const env = { TEMPORAL_ADDRESS: '127.0.0.1:1' };
    const ways = {
      gateway: ({ kubeconfig }, ...args) => stack.cli(args, { env: { ...env, KUBECONFIG: kubeconfig } }),
      api: ({ token }, ...args) =>
        stack.cli(['--server', api.url, ...args], { env: { ...env, KUBECONFIG: '/nowhere', TENANTRY_TOKEN: token } }),
    };

    beforeAll(async () => {
      api = await stack.session.startApi();
      await stack.put(approvalPolicy('guarded', [users.wanda], { actions: ['access'] }));
      await stack.kubectl(['label', 'tenant', 'acme', 'guarded=yes']);
      await eventually(async () => (await stack.client.get('acme')).status.approvals).toBeDefined();
    });

    test.for(Object.keys(ways))('serves a member their own tenants through the %s', async (way) => {
      const [{ olga, vera, wanda }, cli] = [users, ways[way]];
      expect(await cli(vera, 'get')).toMatchObject(prints(/^NAME.*\nacme .*\n$/));
      expect(await cli(vera, 'describe', 'acme')).toMatchObject(prints(/acme-c +active/));
      expect(await cli(vera, 'history', 'acme')).toMatchObject(prints(/acme +create, generation 1/));
      for (const command of ['get', 'describe', 'history'])
        expect(await cli(vera, command, 'rival')).toMatchObject(fails(/forbidden/));

      expect(await cli(olga, 'namespace', 'create', 'acme', `acme-${way}`)).toMatchObject(prints(/Ready/));
      expect(await cli(olga, 'namespace', 'list', 'acme')).toMatchObject(prints(`acme-${way} +Ready`));
      const asked = await cli(vera, 'request', 'access', 'acme', '--role=edit', '--for=1h', '--reason=why');
      await eventually(() => cli(vera, 'request', 'list')).toMatchObject(prints(`${asked.stdout.trim()} +Pending`));
      expect(await cli(wanda, 'request', 'deny', asked.stdout.trim())).toMatchObject(prints(/Denied/));
    });

    test('says where a member gets history, at the API server itself', async () => {
      expect(await ways.gateway(users.vera.direct, 'history', 'acme')).toMatchObject(
        fails(/through the gateway or the HTTP API/),
      );
    });

    test("takes an operator through a tenant's life by --server", async () => {
      const operator = { token: await stack.token('remote', 'tenantry:operator') };
      const cli = (...args) => ways.api(operator, ...args);
      await eventually(() => cli('get')).toMatchObject(prints(/rival/));
      expect(await cli('create', 'far', '--quota', 'pods=1')).toMatchObject({
        ...prints(/far created, Ready/),
        stderr: expect.stringContaining('✓ ensureNamespaces'),
      });
      expect(await cli('create', 'far')).toMatchObject(fails(/already exists/));
      const file = stack.file(
        JSON.stringify(manifest('far', { quota: { hard: { pods: '2' } }, deletion: { gracePeriod: '1h' } })),
      );
      expect(await cli('plan', '-f', file)).toMatchObject(prints(/ResourceQuota/));
      expect(await cli('apply', '-f', file)).toMatchObject(prints(/far configured, Ready/));
      expect(await cli('suspend', 'far')).toMatchObject(prints(/far suspended/));
      expect(await cli('delete', 'far', '--yes')).toMatchObject({ code: 0 });
      expect(await cli('restore', 'far')).toMatchObject(prints(/restored/));
      expect(await cli('delete', 'far', '--now', '--yes')).toMatchObject(prints(/far deleted/));
      expect(await stack.kube.get('Tenant', 'far')).toBeUndefined();
      expect(await cli('cluster', 'list')).toMatchObject(fails(/Leave out --server/, 2));
    });

    test('sends no token in the clear, and says when it has none', async () => {
      expect(
        await stack.cli(['get', '--server', 'http://tenantry.invalid'], { env: { TENANTRY_TOKEN: 't' } }),
      ).toMatchObject(fails(/in the clear/, 2));
      expect(await stack.cli(['get', '--server', api.url])).toMatchObject(fails(/takes a token/, 2));
      expect(await users.vera.cli('get', '--server', `${api.url}/#/tenants`)).toMatchObject(prints(/acme/));
    });
  });
}
