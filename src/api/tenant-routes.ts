import { stringify } from 'yaml';
import { z } from 'zod';
import { checkSources } from '../client/manifests/files.js';
import { isTenant, problemAt, type Manifest } from '../client/manifests/index.js';
import { InputError } from '../platform/errors.js';
import { withoutManagedFields } from '../platform/kube/objects.js';
import { LIST } from './list-route.js';
import { documentsOf, route, flag, type Exchange } from './route.js';
import { manifestOf, tagged, CONDITIONAL_PUT, writeOptionsOf } from './versions.js';
import { answer, waitQuery } from './waiting.js';

export const READS = [
  route({
    id: 'getSession',
    method: 'GET',
    path: '/v1/session',
    summary: 'Who the token belongs to',
    needs: 'nothing',
    answer: 'Session',
    handle: async ({ caller, settings: { temporalUrl } }) => ({
      user: caller.user,
      temporalUrl,
      mayAdd: await caller.mayAdd(),
    }),
  }),
  LIST,
  route({
    id: 'getTenant',
    method: 'GET',
    path: '/v1/tenants/:name',
    summary: 'Read a tenant, with an ETag',
    needs: 'get tenants',
    answer: 'Tenant',
    async handle({ caller, name, reply }) {
      return withoutManagedFields(tagged(reply, await caller.client.get(name)));
    },
  }),
  route({
    id: 'getManifest',
    method: 'GET',
    path: '/v1/tenants/:name/manifest',
    summary: "A tenant's manifest for editing, with an ETag",
    needs: 'get tenants',
    answer: 'application/yaml',
    async handle({ caller, name, reply }) {
      const tenant = tagged(reply, await caller.client.get(name));
      return stringify(manifestOf(tenant), { version: '1.1', lineWidth: 0 });
    },
  }),
  route({
    id: 'describeTenant',
    method: 'GET',
    path: '/v1/tenants/:name/description',
    summary: 'A tenant with its defaults filled in and its use of quota',
    needs: 'get tenants',
    answer: 'Description',
    handle: ({ caller, name }) => caller.client.describe(name),
  }),
];

/** The right is checked first: a plan tells which namespaces exist, and is made with the server's own rights. */
async function manifestToWrite({ caller, name, request }: Exchange<unknown>): Promise<Manifest[]> {
  await ((await caller.client.session.find(name)) ? caller.require('update', name) : caller.require('create'));
  const [manifest, ...more] = await checkSources(documentsOf(request));
  if (!manifest || more.length > 0 || !isTenant(manifest))
    throw new InputError('The body must be one Tenant manifest.');
  if (manifest.object.metadata.name !== name)
    throw new InputError([problemAt(manifest, ['metadata', 'name'], `must be "${name}", as in the URL`)]);
  return [manifest];
}

export const WRITES = [
  route({
    id: 'putTenant',
    method: 'PUT',
    path: '/v1/tenants/:name',
    summary: 'Create or update a tenant',
    needs: 'get and create or update tenants; watch to wait',
    query: waitQuery,
    headers: CONDITIONAL_PUT,
    body: 'required',
    answer: 'Receipt',
    async handle(exchange) {
      const { client } = exchange.caller;
      const options = writeOptionsOf(exchange.request.headers);
      const [prepared] = await client.prepare(await manifestToWrite(exchange), options);
      return prepared && answer(exchange, () => client.submit(prepared));
    },
  }),
  route({
    id: 'planTenant',
    method: 'POST',
    path: '/v1/tenants/:name/plan',
    summary: 'What a PUT of this manifest, or a DELETE, would change with the same headers',
    needs: 'the right to make that change',
    query: z.strictObject({ delete: flag, now: flag.describe('Skip the grace period.') }),
    headers: CONDITIONAL_PUT,
    body: 'optional',
    answer: 'Plan',
    async handle(exchange) {
      const { caller, name, query, request } = exchange;
      const options = writeOptionsOf(request.headers);
      if (query.delete !== 'true') return (await caller.client.planAll(await manifestToWrite(exchange), options))[0];
      await caller.require('delete', name);
      return caller.client.planDeletion(name, { ...options, now: query.now === 'true' });
    },
  }),
];
