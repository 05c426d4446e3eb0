import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { messageOf, UserError } from '../errors.js';

export interface Address {
  host: string;
  port: number;
}

async function urlOnce(
  listening: Promise<unknown>,
  server: Server,
  { host, port }: Address,
  scheme: string,
  flag: string,
): Promise<string> {
  await listening.catch((error: unknown) => {
    throw new UserError(`Can't listen on ${host}:${port} (${messageOf(error)}). Choose another address with ${flag}.`);
  });
  return `${scheme}://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Starts listening, and gives the URL. */
export const listen = (app: FastifyInstance, address: Address, scheme = 'http', flag = '--listen'): Promise<string> =>
  urlOnce(app.listen({ ...address }), app.server, address, scheme, flag);

/** The same for a server of Node's own. */
export const listenOn = (server: Server, address: Address, scheme: string): Promise<string> =>
  urlOnce(once(server.listen(address), 'listening'), server, address, scheme, '--listen');
