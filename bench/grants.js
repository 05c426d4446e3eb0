// How long after its time a temporary grant ends.
import { poll } from '../dist/platform/poll.js';
import { freshName, median, times } from './measure.js';

export async function grants({ session: { client } }) {
  const { kube } = client.session;
  const late = await Promise.all(
    times(10).map(async (index) => {
      const [name, end] = [freshName(), Math.ceil(Date.now() / 1000 + 10 + index) * 1000];
      const access = [
        {
          role: 'edit',
          subjects: [{ kind: 'Group', name }],
          expiresAt: new Date(end).toISOString().replace('.000', ''),
        },
      ];
      await client.wait(
        await client.apply({
          apiVersion: 'tenantry.io/v1alpha1',
          kind: 'Tenant',
          metadata: { name },
          spec: { access },
        }),
      );
      const spec = {
        groups: [name],
        resourceAttributes: { verb: 'get', resource: 'pods', namespace: `${name}-default` },
      };
      const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
      await poll(async () => !(await kube.request('POST', path, { body: { spec } })).status.allowed, {
        maxPauseMs: 50,
      });
      return Date.now() - end;
    }),
  );
  return { 'a grant ends after its time': { 'median ms': median(late), 'worst ms': Math.max(...late), target: 5000 } };
}
