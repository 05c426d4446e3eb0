import type { OperationRecord } from '../../features/history/schema.js';
import { readLines } from '../../platform/kube/body.js';
import { hasStatus } from '../../platform/kube/errors.js';
import { pause } from '../../platform/poll.js';
import type { Tenant } from '../../tenant/schema.js';
import type { Follower } from '../wait.js';
import { tenantPath, type ApiConnection } from './connection.js';

const RECONNECT_MS = 500;
/** The API's first read of Temporal can take longer than the operation itself. */
const FIRST_STEPS_MS = 10_000;

/** Follows a tenant by the API's stream of events, which stays open until the signal so that the last steps arrive too. */
export function followerThrough(api: ApiConnection, signal: AbortSignal): Follower {
  let operations: OperationRecord[] = [];
  const heard = new AbortController();
  let firstSteps: Promise<unknown> | undefined;
  async function read(name: string, see: (tenant: Tenant | undefined) => void): Promise<void> {
    const stream = await api.open('GET', tenantPath(name, '/events'), { query: { follow: true }, signal });
    let event = '';
    for await (const line of readLines(stream)) {
      if (line.startsWith('event: ')) event = line.slice('event: '.length);
      if (!line.startsWith('data: ')) continue;
      const data: unknown = JSON.parse(line.slice('data: '.length));
      if (event === 'operations') operations = data as OperationRecord[];
      if (event === 'tenant') see(data as Tenant);
      if (event === 'deleted') see(undefined);
      if (event === 'operations' || event === 'deleted') heard.abort();
    }
  }
  return {
    async watch({ metadata: { name } }, see) {
      firstSteps = pause(FIRST_STEPS_MS, AbortSignal.any([signal, heard.signal]));
      do
        await read(name, see).catch((error: unknown) => {
          if (hasStatus(error, 401, 403)) throw error;
        });
      while (await pause(RECONNECT_MS, signal));
    },
    async operations() {
      await firstSteps;
      return operations;
    },
    // The API doesn't say, so a request that no worker takes ends at its timeout.
    hasWorker: () => Promise.resolve(true),
  };
}
