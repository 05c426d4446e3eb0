import { createConnection, escape, escapeId, type RowDataPacket } from 'mysql2/promise';
import { splitEndpoint } from '../model/data-store.js';
import { CALL_MS, CONNECT_MS, inOrder, tlsOf, type Access, type Driver } from './driver.js';

const RIGHTS = ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'CREATE', 'ALTER', 'INDEX'];

export async function open(access: Access): Promise<Driver> {
  const { username: user, password } = access.credentials;
  const tls = tlsOf(access);
  const connection = await createConnection({
    ...splitEndpoint(access.endpoints[0] ?? ''),
    user,
    password,
    ssl: tls && { ...tls, verifyIdentity: true },
    connectTimeout: CONNECT_MS,
  });
  // The call that is cut off fails with the same error.
  connection.on('error', () => {});

  const query = async (sql: string): Promise<RowDataPacket[]> =>
    (await connection.query<RowDataPacket[]>({ sql, timeout: CALL_MS }))[0];
  const finds = async (table: string, condition: string): Promise<boolean> =>
    (await query(`SELECT 1 FROM ${table} WHERE ${condition}`)).length > 0;
  const hasUser = (name: string): Promise<boolean> => finds('mysql.user', `User = ${escape(name)} AND Host = '%'`);
  const hasData = (name: string): Promise<boolean> =>
    finds('information_schema.schemata', `schema_name = ${escape(name)}`);
  const account = (name: string): string => `${escape(name)}@'%'`;

  return {
    async probe() {
      const rights = ['Create_user_priv', 'Drop_priv', 'Grant_priv', 'Create_priv'].map((column) => `${column} = 'Y'`);
      if (!(await finds('mysql.user', ["CONCAT(User, '@', Host) = CURRENT_USER()", ...rights].join(' AND '))))
        throw new Error(`its user needs CREATE USER, DROP and ${RIGHTS.join(', ')} on *.*, with GRANT OPTION`);
      return String((await query('SELECT VERSION() AS version'))[0]?.version);
    },
    hasData,
    setUp: ({ name, password: secret }) =>
      inOrder({
        database: async () => !(await hasData(name)) && query(`CREATE DATABASE IF NOT EXISTS ${escapeId(name)}`),
        async user() {
          if (await finds('mysql.db', `User = ${escape(name)} AND Db = ${escape(name)}`)) return false;
          await query(`CREATE USER IF NOT EXISTS ${account(name)} IDENTIFIED BY ${escape(secret)}`);
          return query(`GRANT ${RIGHTS.join(', ')} ON ${escapeId(name)}.* TO ${account(name)}`);
        },
      }),
    tearDown: (name) =>
      inOrder({
        user: async () => (await hasUser(name)) && query(`DROP USER IF EXISTS ${account(name)}`),
        database: async () => (await hasData(name)) && query(`DROP DATABASE IF EXISTS ${escapeId(name)}`),
      }),
    close: () => void connection.end().catch(() => connection.destroy()),
  };
}
