import { withClient, type GlobalFlags } from './connection.js';
import { finish, type WaitFlags } from './progress.js';

/** The command for a request that needs only a tenant's name. */
export function request(
  verb: 'rotate' | 'pause' | 'unpause' | 'suspend' | 'resume' | 'restore' | 'hibernate' | 'wake',
): (flags: GlobalFlags & WaitFlags, name: string) => Promise<void> {
  return (flags, name) => withClient(flags, async (client) => finish(client, await client[verb](name), flags));
}
