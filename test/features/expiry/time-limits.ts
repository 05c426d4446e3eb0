import { describe, test } from 'vitest';
import { account, reads, staff } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { recordHistory } from '../../support/histories.js';
import { binding, claim, patch, pathTo, tenantClass } from '../../support/objects.js';
import { grant, manifest } from '../../support/stack.js';

const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

export function timeLimits(stack) {
  const conditionOf = async (object, type) =>
    (await stack.kube.get(object.kind, object.metadata.name, object.metadata.namespace)).status?.conditions?.find(
      (one) => one.type === type,
    );
  const events = async (tenant) =>
    (await stack.kube.list('Event', { namespace: 'default', labelSelector: `tenantry.io/tenant=${tenant}` })).map(
      ({ reason, message }) => `${reason}: ${message}`,
    );

  describe.concurrent('time limits', () => {
    test('a grant ends at its time, on a paused tenant too, with what its holder bound, and no other binding', async ({
      expect,
    }) => {
      const guest = await account(stack, 'guest');
      const spec = (expiresAt) => ({
        placement: { clusters: ['local', 'member-1'] },
        access: [
          grant('view', 'stays'),
          { role: 'admin', subjects: [guest.subject, { kind: 'Group', name: 'guests' }], expiresAt },
        ],
      });
      await stack.apply('visited', spec(inSeconds(3600)));
      await stack.kube.create(binding('visited-default', 'theirs', 'edit', 'colleagues'));
      await eventually(() => reads(guest.kube, 'visited-default')).toBe(true);
      const mine = await guest.kube.create(
        binding('visited-default', 'mine', 'admin', guest.subject, { finalizers: ['example.com/hold'] }),
      );
      const group = { kind: 'Group', name: 'system:serviceaccounts' };
      const theirs = await stack.kube.get('RoleBinding', 'theirs', 'visited-default');
      for (const write of [
        () => guest.kube.create(binding('visited-default', 'my-group', 'admin', group)),
        () => guest.kube.replace({ ...mine, subjects: [group] }),
        () => guest.kube.replace({ ...theirs, subjects: [guest.subject] }),
      ])
        await expect(write()).rejects.toThrow('your role here ends at a set time');

      await stack.apply('visited', spec(inSeconds(6)));
      await stack.client.pause('visited');
      await eventually(() => reads(guest.kube, 'visited-default')).toBe(false);
      await eventually(() => stack.member(1).may('guests', 'get', 'pods', 'visited-default')).toBe(false);
      expect(await stack.may('colleagues', 'get', 'pods', 'visited-default')).toBe(true);
      expect(await stack.may('stays', 'get', 'pods', 'visited-default')).toBe(true);
      await eventually(
        async () => (await stack.kube.get('Namespace', 'visited-default')).metadata.annotations,
      ).not.toHaveProperty(['tenantry.io/temporary-holders']);
    });

    test('a grant ends while its tenant waits for a class, and nothing else does', async ({ expect }) => {
      const guest = await account(stack, 'patient');
      const visitors = [guest.subject, ...['visitors', 'both'].map((name) => ({ kind: 'Group', name }))];
      const access = (expiresAt) => [grant('admin', 'both'), { role: 'admin', subjects: visitors, expiresAt }];
      const placement = { clusters: ['local', 'member-1'] };
      await stack.apply('classless', { placement, access: [...access(inSeconds(3600)), grant('admin', 'moved')] });
      await eventually(() => reads(guest.kube, 'classless-default')).toBe(true);
      await guest.kube.create(binding('classless-default', 'mine', 'admin', guest.subject));

      await patch(stack.kube, pathTo(manifest('classless')), {
        spec: { class: 'awaited', access: access(inSeconds(5)) },
      });
      await eventually(() => reads(guest.kube, 'classless-default')).toBe(false);
      for (const cluster of [stack, stack.member(1)]) {
        await eventually(() => cluster.may('visitors', 'get', 'pods', 'classless-default')).toBe(false);
        for (const group of ['both', 'moved'])
          expect(await cluster.may(group, 'get', 'pods', 'classless-default')).toBe(true);
      }

      await stack.put(tenantClass('awaited', {}));
      await stack.reaches('classless', 'Ready');
      expect(await stack.member(1).may('moved', 'get', 'pods', 'classless-default')).toBe(false);
    });

    test('a grant whose time has passed is never made, and apply says so', async ({ expect }) => {
      const text =
        'apiVersion: tenantry.io/v1alpha1\nkind: Tenant\nmetadata: {name: late}\nspec:\n  access:\n  - {role: admin, subjects: [{kind: Group, name: late}], expiresAt: 2020-01-01T00:00:00Z}\n';
      expect(await stack.cli(['apply', '-f', stack.file(text)])).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('ended at 2020-01-01T00:00:00Z'),
      });
      expect(await stack.may('late', 'get', 'pods', 'late-default')).toBe(false);
      expect(await stack.cli(['plan', '-f', stack.file(text.replace('T00:00:00Z', ''))])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('is not a time with its zone'),
      });
    });

    test('an expiring tenant is announced, can be extended, and is deleted by its own settings', async ({ expect }) => {
      const deletion = { gracePeriod: '1h' };
      await stack.apply('brief', { deletion, expiresAt: inSeconds(3600) });
      await eventually(() => conditionOf(manifest('brief'), 'Expiring')).toMatchObject({ status: 'True' });
      expect(await events('brief')).toContainEqual(expect.stringMatching(/^Expiring: it is deleted at/));
      expect(await stack.cli(['extend', 'brief', '--by', '7d'])).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/extended until/),
      });
      expect(await conditionOf(manifest('brief'), 'Expiring')).toBeUndefined();

      const editor = await staff(stack, 'expiry-editor', ['patch']);
      await expect(
        patch(editor.kube, pathTo(manifest('brief')), { spec: { expiresAt: inSeconds(2) } }),
      ).rejects.toThrow('takes the right to delete it');
      await patch(stack.kube, pathTo(manifest('brief')), { spec: { expiresAt: inSeconds(3) } });
      await stack.reaches('brief', 'Terminating', /it can be restored until/);
      // A step's status is written before its workflow task ends and puts the step in history.
      await eventually(async () =>
        (await stack.history('brief'))
          .filter(({ operation }) => ['expire', 'finalize'].includes(operation))
          .map(({ actor }) => actor.source),
      ).toEqual(expect.arrayContaining(['system', 'system']));
      await recordHistory(stack, 'brief', 'expiry');
      expect((await stack.client.wait(await stack.client.restore('brief'))).spec).toEqual({ deletion });
    });

    test("a protected tenant doesn't expire", async ({ expect }) => {
      await stack.apply('lasting', { deletion: { protected: true }, expiresAt: '2020-01-01T00:00:00Z' });
      await eventually(() => conditionOf(manifest('lasting'), 'Expiring')).toBeDefined();
      await stack.idle('lasting');
      expect((await stack.client.get('lasting')).metadata.deletionTimestamp).toBeUndefined();
    });

    test('a namespace with a ttl is announced, can be extended, and goes', async ({ expect }) => {
      await stack.apply('previews', { selfService: { maxNamespaces: 2 } });
      const preview = claim('previews', 'previews-pr-1');
      expect(await stack.cli(['namespace', 'create', 'previews', 'previews-pr-1', '--ttl', '1h'])).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('ready until'),
      });
      expect(await conditionOf(preview, 'Expiring')).toMatchObject({ status: 'True' });
      expect(await events('previews')).toContainEqual(
        expect.stringMatching(/^Expiring: the namespace previews-pr-1 is deleted at/),
      );
      expect(await stack.cli(['namespace', 'extend', 'previews', 'previews-pr-1', '--by', '3d'])).toMatchObject({
        code: 0,
      });
      expect(await conditionOf(preview, 'Expiring')).toBeUndefined();
      await stack.client.claims('previews').create('previews-pr-2', { ttl: '8s' });
      await eventually(() => stack.kube.get('Namespace', 'previews-pr-2')).toBeDefined();
      await stack.gone('Namespace', 'previews-pr-2');
      expect((await stack.kube.get('NamespaceClaim', 'previews-pr-1', 'tenantry-claims-previews')).spec.ttl).toBe(
        '3d1h',
      );
    });
  });

  test('with no worker a grant stays, but its holder can bind nothing; a worker that returns late ends it', async ({
    expect,
  }) => {
    const guest = await account(stack, 'night-guest');
    await stack.apply('overdue', { access: [{ role: 'admin', subjects: [guest.subject], expiresAt: inSeconds(8) }] });
    await stack.worker.stop('SIGKILL');
    const bind = () =>
      guest.kube.with({ dryRun: true }).create(binding('overdue-default', 'mine', 'admin', guest.subject));
    await eventually(() => bind().catch(({ message }) => message)).toMatch(/ends at a set time|is forbidden/);
    stack.worker = await stack.session.startWorker();
    await eventually(() => reads(guest.kube, 'overdue-default')).toBe(false);
    expect(await stack.kube.get('RoleBinding', 'tenantry:admin', 'overdue-default')).toBeUndefined();
  });
}
