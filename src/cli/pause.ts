import { withClient, type GlobalFlags } from './connection.js';
import { finish, type WaitFlags } from './progress.js';

export function pause(flags: GlobalFlags & WaitFlags, name: string): Promise<void> {
  return withClient(flags, async (client) => finish(client, await client.pause(name), flags));
}

export function unpause(flags: GlobalFlags & WaitFlags, name: string): Promise<void> {
  return withClient(flags, async (client) => finish(client, await client.unpause(name), flags));
}
