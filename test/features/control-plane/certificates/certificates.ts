import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { secretTexts } from '../../../../src/platform/kube/secret-data.js';
import { eventually } from '../../../support/eventually.js';
import { recordHistory } from '../../../support/histories.js';
import { certificatesIn, dedicated, hostedBy, secretOf } from '../../../support/planes.js';
import { namespaces } from '../../../support/stack.js';

export const spec = (more = {}) =>
  dedicated({ dataStore: 'default', backup: { store: 'default' }, ...more }, { namespaces: namespaces('web') });

/** The values in the Secrets of the tenant "signed" whose SECRET/KEY matches. */
export const hostedTexts = async (stack, pattern) =>
  (await hostedBy(stack, 'signed'))
    .filter(({ kind }) => kind === 'Secret')
    .flatMap((secret) =>
      Object.entries(secretTexts(secret)).flatMap(([key, text]) =>
        pattern.test(`${secret.metadata.name}/${key}`) ? [text] : [],
      ),
    );

export function certificates(stack) {
  test('C8: both CAs work until an operator completes the rotation, and then every certificate chains to the new one', async () => {
    await stack.apply('signed', spec());
    const admin = async () => stack.file((await secretOf(stack, 'signed', 'kubeconfigs'))['admin.conf']);
    const [old, oldAdmin] = [await stack.kubeconfigOf('signed'), await admin()];
    await expect(stack.post('signed', 'ca/complete')).rejects.toThrow(/^409: .*no CA rotation under way/);
    expect((await stack.post('signed', 'ca/rotate')).status).toMatchObject({
      phase: 'Ready',
      controlPlane: { caRotation: { stage: 'waiting' } },
    });
    for (const kubeconfig of [old, oldAdmin, await admin()]) expect(await stack.worksIn(kubeconfig, 'web')).toBe(true);

    await stack.backUp('signed');
    await stack.ask('rotate', 'signed');
    await eventually(() => stack.worksIn(old, 'web')).toBe(false);
    const meanwhile = await stack.kubeconfigOf('signed');

    await stack.post('signed', 'ca/complete');
    const ca = new X509Certificate((await secretOf(stack, 'signed', 'keys'))['ca.crt']);
    const { kube } = await stack.inside('signed');
    const published = [
      await kube.get('ConfigMap', 'cluster-info', 'kube-public'),
      await kube.get('ConfigMap', 'kube-root-ca.crt', 'kube-system'),
    ];
    const all = certificatesIn([
      ...(await hostedTexts(stack, /^(?!datastore|.*front-proxy)/)),
      ...published.flatMap(({ data }) => Object.values(data)),
      readFileSync(await stack.kubeconfigOf('signed'), 'utf8'),
    ]);
    expect(all.length).toBeGreaterThan(18);
    expect(all.filter((one) => !one.verify(ca.publicKey)).map(({ subject }) => subject)).toEqual([]);
    expect(await stack.worksIn(meanwhile, 'web')).toBe(true);
    const lockedOut = await stack.kubectl(['get', '--raw', '/api/v1/namespaces', '--insecure-skip-tls-verify'], {
      kubeconfig: oldAdmin,
    });
    expect(lockedOut.stderr).toMatch(/logged in|Unauthorized/);
    await recordHistory(stack, 'signed', 'ca-rotation');
  });
}
