import { withClient, type GlobalFlags } from './connection.js';
import { finish, type WaitFlags } from './progress.js';

export function rotate(flags: GlobalFlags & WaitFlags, name: string): Promise<void> {
  return withClient(flags, async (client) => finish(client, await client.rotate(name), flags));
}
