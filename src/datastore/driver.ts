import type { DataStoreSpec, StoreCredentials } from '../model/data-store.js';

export interface Access extends Pick<DataStoreSpec, 'driver' | 'endpoints'> {
  credentials: StoreCredentials;
}

/** `name` is the tenant's prefix or database, and its user. It has only lower-case letters and digits. */
export interface Login {
  name: string;
  password: string;
}

/** Every call can be repeated, or cut at any point and repeated. Those that write give what they made or dropped. */
export interface Driver {
  /** Gives the server's version. Throws unless it can keep tenants apart. */
  probe(): Promise<string>;
  /** Whether what `setUp` made is still there. */
  hasData(name: string): Promise<boolean>;
  setUp(login: Login): Promise<string[]>;
  /** The user goes first, so that nothing can write behind the deletion. */
  tearDown(name: string): Promise<string[]>;
  close(): void;
}

export const CONNECT_MS = 4000;
export const CALL_MS = 60_000;

/** The ones of `parts` whose work says that it changed something. */
export async function inOrder(parts: Record<string, () => Promise<unknown>>): Promise<string[]> {
  const changed: string[] = [];
  for (const [part, work] of Object.entries(parts)) if (await work()) changed.push(part);
  return changed;
}

export function tlsOf({ credentials }: Access): { ca: string; cert?: string; key?: string } | undefined {
  const ca = credentials['ca.crt'];
  return ca ? { ca, cert: credentials['tls.crt'], key: credentials['tls.key'] } : undefined;
}
