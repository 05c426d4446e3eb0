import pg from 'pg';
import { splitEndpoint } from '../model/data-store.js';
import { CALL_MS, CONNECT_MS, inOrder, tlsOf, type Access, type Driver } from './driver.js';

export async function open(access: Access): Promise<Driver> {
  const { username: user, password = '' } = access.credentials;
  const address = splitEndpoint(access.endpoints[0] ?? '');
  const tls = tlsOf(access);
  const client = new pg.Client({
    ...address,
    user,
    // As a function, an empty one isn't replaced by the worker's own PGPASSWORD.
    password: () => password,
    database: 'postgres',
    ssl: tls ? { ...tls, host: address.host } : false,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: CALL_MS,
  });
  // The call that is cut off fails with the same error.
  client.on('error', () => {});
  await client.connect();

  const finds = async (query: string, ...values: string[]): Promise<boolean> =>
    (await client.query(query, values)).rows.length > 0;
  const hasRole = (name: string): Promise<boolean> => finds('SELECT FROM pg_roles WHERE rolname = $1', name);
  const hasData = (name: string): Promise<boolean> => finds('SELECT FROM pg_database WHERE datname = $1', name);

  return {
    async probe() {
      if (
        !(await finds(
          'SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR (rolcreatedb AND rolcreaterole))',
        ))
      )
        throw new Error('its user needs CREATEDB and CREATEROLE');
      return (await client.query<{ server_version: string }>('SHOW server_version')).rows[0]?.server_version ?? '';
    },
    hasData,
    setUp({ name, password: secret }) {
      const id = pg.escapeIdentifier(name);
      return inOrder({
        // One transaction. An administrator that is no superuser must be a member, to hand the role a database.
        user: async () =>
          !(await hasRole(name)) &&
          client.query(`CREATE ROLE ${id} LOGIN PASSWORD ${pg.escapeLiteral(secret)}; GRANT ${id} TO CURRENT_USER`),
        // A new database lets everybody in, so it stays closed until that has been revoked.
        async database() {
          if (await finds('SELECT FROM pg_database WHERE datname = $1 AND datallowconn', name)) return false;
          if (!(await hasData(name))) await client.query(`CREATE DATABASE ${id} OWNER ${id} ALLOW_CONNECTIONS false`);
          return client.query(`REVOKE ALL ON DATABASE ${id} FROM PUBLIC; ALTER DATABASE ${id} ALLOW_CONNECTIONS true`);
        },
      });
    },
    async tearDown(name) {
      const id = pg.escapeIdentifier(name);
      // A role can't go while it owns a database.
      const known = await hasRole(name);
      if (known) await client.query(`ALTER ROLE ${id} NOLOGIN`);
      return inOrder({
        database: async () => (await hasData(name)) && client.query(`DROP DATABASE IF EXISTS ${id} WITH (FORCE)`),
        user: async () => known && client.query(`DROP ROLE IF EXISTS ${id}`),
      });
    },
    close: () => void client.end(),
  };
}
