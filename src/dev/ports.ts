import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { z } from 'zod';
import { readIfPresent, writePrivate } from './files.js';

export const LOOPBACK = '127.0.0.1';

const portNames = z.enum(['etcd', 'etcdPeer', 'apiServer', 'temporal', 'temporalUi', 'webhook', 'gateway']);
const savedPorts = z.partialRecord(portNames, z.int().min(1).max(65535));

export type Ports = Record<z.infer<typeof portNames>, number>;

/** Keeps each port saved in `file` that is still free, so that kubeconfigs handed out earlier go on working. */
export async function choosePorts(file: string, log?: (line: string) => void): Promise<Ports> {
  const ports = readSaved(file);
  for (const name of portNames.options) {
    const saved = ports[name];
    if (saved && (await isFree(saved))) continue;
    ports[name] = await freePort(Object.values(ports));
    if (saved) log?.(`Port ${saved} is taken, so ${name} moves to ${ports[name]}`);
  }
  writePrivate(file, `${JSON.stringify(ports, null, 2)}\n`);
  return ports as Ports;
}

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).once('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

function readSaved(file: string): Partial<Ports> {
  try {
    return savedPorts.parse(JSON.parse(readIfPresent(file) ?? '{}'));
  } catch {
    return {};
  }
}

/** From below the ephemeral range, or an outgoing connection could take the port while its server is down. */
export async function freePort(reserved: number[]): Promise<number> {
  for (let attempt = 0; attempt < 200; attempt++) {
    const port = randomInt(20_000, 30_000);
    if (!reserved.includes(port) && (await isFree(port))) return port;
  }
  throw new Error(`Can't listen on any port of ${LOOPBACK}`);
}
