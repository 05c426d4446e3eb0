import { isIP } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import { credentials as grpcCredentials } from '@grpc/grpc-js';
import {
  Etcd3,
  EtcdPermissionDeniedError,
  EtcdRoleExistsError,
  EtcdRoleNotFoundError,
  EtcdUserExistsError,
  EtcdUserNotFoundError,
  type IOptions,
} from 'etcd3';
import { splitEndpoint } from '../model/data-store.js';
import { issueCertificate, type KeyPair } from '../pki/certificates.js';
import { CALL_MS, CONNECT_MS, inOrder, type Access, type Driver } from './driver.js';

/** Temporal does the retrying. */
const NO_RETRIES = { execute: (call: () => unknown) => call() } as NonNullable<IOptions['faultHandling']>['global'];

export function connectEtcd(endpoint: string, ca: string, { cert, key }: KeyPair): Etcd3 {
  const { host } = splitEndpoint(endpoint);
  const client = new Etcd3({
    hosts: endpoint,
    grpcOptions: {
      'grpc.enable_http_proxy': 0,
      'grpc.use_local_subchannel_pool': 1,
      // gRPC would send an IP address as the server's name, which Node 25 refuses.
      'grpc.ssl_target_name_override': isIP(host) ? 'etcd' : host,
    },
    defaultCallOptions: ({ method }) => ({ deadline: Date.now() + (method === 'deleteRange' ? CALL_MS : CONNECT_MS) }),
    faultHandling: { global: NO_RETRIES },
  });
  // The library's options can't say which name to verify, so its connection is given its credentials directly.
  const channelCredentials = grpcCredentials.createSsl(Buffer.from(ca), Buffer.from(key), Buffer.from(cert), {
    checkServerIdentity: (_, presented) => checkServerIdentity(host, presented),
  });
  Object.assign((client as unknown as { pool: { hosts: [object] } }).pool.hosts[0], { channelCredentials });
  return client;
}

/** The slash keeps the range of "a" from covering "aa". "0" is the character after it. */
const rangeOf = (name: string): { key: Buffer; range_end: Buffer } => ({
  key: Buffer.from(`/${name}/`),
  range_end: Buffer.from(`/${name}0`),
});

/** No other key shows that the data is still there: a running API server would write some again. */
const markOf = (name: string): Buffer => Buffer.from(`/${name}/tenantry-mark`);

const unless =
  (expected: new () => Error) =>
  (error: unknown): undefined => {
    if (error instanceof expected) return undefined;
    throw error;
  };

export async function open({ endpoints, credentials }: Access): Promise<Driver> {
  const { 'ca.crt': ca = '', 'ca.key': caKey = '', 'tls.crt': cert, 'tls.key': key } = credentials;
  const signFor = (commonName: string): KeyPair =>
    issueCertificate({ cert: ca, key: caKey }, { commonName, usage: ['client'], lifetimeSeconds: 600 });
  const admin = cert && key ? { cert, key } : signFor('root');

  /** The first member that answers. */
  const reach = async ([endpoint = '', ...others]: string[]): Promise<[Etcd3, string, string]> => {
    const candidate = connectEtcd(endpoint, ca, admin);
    try {
      return [candidate, endpoint, (await candidate.maintenance.status()).version];
    } catch (error) {
      candidate.close();
      if (others.length === 0) throw error;
      return reach(others);
    }
  };
  const [client, endpoint, version] = await reach(endpoints);
  const { auth, kv } = client;
  const hasData = async (name: string): Promise<boolean> => (await kv.range({ key: markOf(name) })).kvs.length > 0;

  return {
    async probe() {
      await auth.userList();
      const stranger = connectEtcd(endpoint, ca, signFor('tenantry-stranger'));
      try {
        if (
          await stranger.kv.range({ ...rangeOf('tenantry'), count_only: true }).catch(unless(EtcdPermissionDeniedError))
        )
          throw new Error("authentication is off, so one tenant could read another's data");
      } finally {
        stranger.close();
      }
      return version;
    },
    hasData,
    setUp: ({ name }) =>
      inOrder({
        async role() {
          const held = await auth.roleGet({ role: name }).catch(unless(EtcdRoleNotFoundError));
          if (!held) await auth.roleAdd({ name }).catch(unless(EtcdRoleExistsError));
          return (
            !held?.perm.length && auth.roleGrantPermission({ name, perm: { permType: 'Readwrite', ...rangeOf(name) } })
          );
        },
        async user() {
          const held = await auth.userGet({ name }).catch(unless(EtcdUserNotFoundError));
          if (!held) await auth.userAdd({ name, options: { no_password: true } }).catch(unless(EtcdUserExistsError));
          return !held?.roles.includes(name) && auth.userGrantRole({ user: name, role: name });
        },
        data: async () => !(await hasData(name)) && kv.put({ key: markOf(name), value: Buffer.from('1') }),
      }),
    tearDown: (name) =>
      inOrder({
        user: () => auth.userDelete({ name }).catch(unless(EtcdUserNotFoundError)),
        data: async () => Number((await kv.deleteRange(rangeOf(name))).deleted) > 0,
        role: () => auth.roleDelete({ role: name }).catch(unless(EtcdRoleNotFoundError)),
      }),
    close: () => client.close(),
  };
}
