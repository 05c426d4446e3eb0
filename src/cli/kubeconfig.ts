import { withClient, type GlobalFlags } from './connection.js';
import { note, print } from './terminal.js';

export function kubeconfig(flags: GlobalFlags, name: string): Promise<void> {
  return withClient(flags, async (client) =>
    print(await client.kubeconfig(name, (warning) => note(`warning: ${warning}`))),
  );
}
