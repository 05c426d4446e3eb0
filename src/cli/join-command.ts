import { withClient, type GlobalFlags } from './connection.js';
import { note, print, printAs } from './terminal.js';

export function joinCommand(flags: GlobalFlags & { ttl: number }, name: string): Promise<void> {
  return withClient(flags, async (client) => {
    const joining = await client.joinCommand(name, { ttlSeconds: flags.ttl });
    if (flags.output) return printAs(flags.output, joining);
    note(`Run this as root on the node, before ${joining.expiresAt}:`);
    print(joining.command);
  });
}
