import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { reads } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { binding, claim, configMap, namespace, patch, pathTo, send } from '../../support/objects.js';
import { sumOfShares } from '../../support/quota.js';

export function claimDeletion(stack) {
  const statusOf = async (tenant, name) =>
    (await stack.kube.get('NamespaceClaim', name, `tenantry-claims-${tenant}`))?.status;
  const phaseOf = async (name) => (await stack.kube.get('Namespace', name))?.status.phase;

  async function withClaims(tenant, names, fields = {}) {
    await stack.apply(tenant, { selfService: { maxNamespaces: 4 }, ...fields });
    const claims = stack.client.claims(tenant);
    await Promise.all(names.map(async (name) => claims.wait(await claims.create(name))));
    const env = { KUBECONFIG: await stack.kubeconfigOf(tenant) };
    return { owner: await stack.memberOf(tenant), cli: (...args) => stack.cli(['namespace', ...args], { env }) };
  }

  describe.concurrent('claims', () => {
    test("a deleted claim's namespace is held for the grace period, with no access, and can be restored", async () => {
      const spec = { deletion: { gracePeriod: '1h' }, quota: { hard: { pods: 4 } } };
      const { owner, cli } = await withClaims('undo', ['undo-db'], spec);
      const data = await send(owner, configMap('undo-db', 'data'));
      await send(owner, binding('undo-db', 'friends', 'view', 'friends'));

      await owner.delete(claim('undo', 'undo-db'));
      await eventually(() => statusOf('undo', 'undo-db')).toMatchObject({ phase: 'Held' });
      await eventually(async () => (await stack.client.get('undo')).status.heldNamespaces).toEqual(['undo-db']);
      await eventually(() => reads(owner, 'undo-db')).toBe(false);
      expect(await stack.kube.list('RoleBinding', { namespace: 'undo-db' })).toEqual([]);
      expect(await sumOfShares(stack.kube, 'undo', 'pods')).toBe(4);
      expect((await cli('create', 'undo', 'undo-db')).stderr).toContain('Restoring it brings it back');
      expect((await cli('delete', 'undo', 'undo-db', '--yes', '--now')).stderr).toContain('right to delete the tenant');

      expect(await cli('restore', 'undo', 'undo-db')).toMatchObject({ code: 0, stdout: 'namespace/undo-db Ready\n' });
      expect(await owner.get('ConfigMap', 'data', 'undo-db')).toEqual(data);
      await eventually(() => stack.may('friends', 'get', 'pods', 'undo-db')).toBe(true);

      expect(await cli('delete', 'undo', 'undo-db', '--yes')).toMatchObject({
        stdout: 'namespace/undo-db Held\n',
        stderr: expect.stringContaining('can be restored until'),
      });
      expect(await stack.cli(['namespace', 'delete', 'undo', 'undo-db', '--yes', '--now'])).toMatchObject({ code: 0 });
      expect(await phaseOf('undo-db')).toBeUndefined();
      expect(await stack.kube.list('ConfigMap', { labelSelector: 'tenantry.io/saved-from=undo' })).toEqual([]);
    });

    test('when the grace period runs out the deletion is final', async () => {
      const { owner } = await withClaims('timed', ['timed-db'], { deletion: { gracePeriod: '8s' } });
      const pinned = await send(owner, configMap('timed-db', 'pinned', { finalizers: ['example.com/keep'] }));
      await owner.delete(claim('timed', 'timed-db'));
      await eventually(() => phaseOf('timed-db')).toBe('Terminating');
      const deleted = await Promise.all([
        stack.kube.get('Namespace', 'timed-db'),
        stack.kube.get('NamespaceClaim', 'timed-db', 'tenantry-claims-timed'),
      ]);
      const [destroyed, asked] = deleted.map(({ metadata }) => Date.parse(metadata.deletionTimestamp));
      expect(destroyed - asked).toBeGreaterThanOrEqual(8000);
      const restore = { metadata: { annotations: { 'tenantry.io/deletion': 'restore' } } };
      await expect(patch(owner, pathTo(claim('timed', 'timed-db')), restore)).rejects.toThrow('too late');
      await patch(stack.kube, pathTo(pinned), { metadata: { finalizers: null } });
      await stack.gone('NamespaceClaim', 'timed-db', 'tenantry-claims-timed');
    });

    test('a refused claim is granted once its name is free', async () => {
      await stack.put(namespace('later-demo'));
      const { owner } = await withClaims('later', []);
      await send(owner, claim('later', 'later-demo'));
      await eventually(() => statusOf('later', 'later-demo')).toMatchObject({ phase: 'Refused' });
      await stack.kubectl(['delete', 'namespace', 'later-demo']);
      await eventually(() => statusOf('later', 'later-demo')).toMatchObject({ phase: 'Ready' });
      await eventually(() => reads(owner, 'later-demo')).toBe(true);
    });
  });

  test('a claim that is deleted as soon as it and its tenant are made takes its namespace with it', async () => {
    // From the start of a second, a fast machine does it all within that second, and so under one timestamp.
    await delay(1000 - (Date.now() % 1000));
    await stack.apply('brief', { selfService: { maxNamespaces: 1 } });
    const claims = stack.client.claims('brief');
    await claims.wait(await claims.create('brief-db'));
    await claims.delete('brief-db');
    await stack.gone('Namespace', 'brief-db');
  });

  test("past the brake's rate, claims deleted by kubectl are held until confirmed, and other tenants' are not", async () => {
    await patch(stack.kube, '/apis/tenantry.io/v1alpha1/clusters/local', { spec: { deletionBrake: { deletions: 1 } } });
    const names = ['prune-a', 'prune-b', 'prune-c'];
    const [{ owner, cli }, other] = await Promise.all([withClaims('prune', names), withClaims('calm', ['calm-a'])]);
    for (const name of names) await owner.delete(claim('prune', name));
    const braked = async () =>
      (await stack.kube.list('NamespaceClaim'))
        .filter(({ status }) => status.braked)
        .map(({ metadata }) => metadata.name);
    await eventually(braked).toHaveLength(2);
    const [confirmed, kept] = await braked();
    await other.owner.delete(claim('calm', 'calm-a'));
    expect(await cli('delete', 'prune', confirmed, '--yes')).toMatchObject({
      stdout: `namespace/${confirmed} Deleted\n`,
    });
    for (const name of ['calm-a', ...names.filter((one) => one !== kept)]) await stack.gone('Namespace', name);
    expect(await phaseOf(kept)).toBe('Active');
  });
}
