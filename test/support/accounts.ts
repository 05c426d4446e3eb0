import { Tenantry } from '../../src/client/tenantry.js';
import { eventually } from './eventually.js';
import { binding, clusterRole, send } from './objects.js';

/** A service account with no rights yet: the subject that names it, and a kubeconfig and a connection with its token. */
export async function account(stack, name, namespace = 'default') {
  await send(stack.kube, { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } });
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
  const { status } = await stack.kube.request('POST', path, { body: { spec: {} } });
  const { stdout } = await stack.kubectl(['config', 'view', '--raw', '--flatten', '--minify', '-o', 'json']);
  const config = JSON.parse(stdout);
  config.users[0].user = { token: status.token };
  const kubeconfig = stack.file(JSON.stringify(config));
  const user = `system:serviceaccount:${namespace}:${name}`;
  const subject = { kind: 'ServiceAccount', name, namespace };
  const client = new Tenantry({ kubeconfig });
  return {
    subject,
    user,
    kubeconfig,
    token: status.token,
    client,
    kube: client.session.kube,
    cli: (...args) => stack.cli(args, { env: { KUBECONFIG: kubeconfig } }),
    kubectl: (...args) => stack.kubectl(args, { kubeconfig }),
  };
}

/** One that has these verbs on Tenantry's own kinds. */
export async function staff(stack, name, verbs, resources = ['tenants']) {
  const made = await account(stack, name);
  await stack.kube.create(clusterRole(name, {}, [{ apiGroups: ['tenantry.io'], resources, verbs }]));
  await stack.kube.create(binding(undefined, name, name, made.subject));
  await eventually(() => stack.may({ user: made.user }, verbs[0], `${resources[0]}.tenantry.io`)).toBe(true);
  return made;
}

/** One that is bound to a ClusterRole, such as tenantry:operator. */
export async function holderOf(stack, name, role) {
  const made = await account(stack, name);
  await stack.kube.create(binding(undefined, name, role, made.subject));
  await eventually(() => stack.may({ user: made.user }, 'list', 'tenants.tenantry.io')).toBe(true);
  return made;
}

/** Whether this connection may list the Secrets of a namespace. */
export const reads = (kube, namespace) =>
  kube.list('Secret', { namespace }).then(
    () => true,
    (error) => (error.status === 403 ? false : Promise.reject(error)),
  );
