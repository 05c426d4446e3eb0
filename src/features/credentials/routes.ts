import { z } from 'zod';
import { flag, route } from '../../api/route.js';
import { ConflictError } from '../../platform/errors.js';
import { throughGateway } from '../gateway/client.js';

export const CREDENTIAL_ROUTES = [
  route({
    id: 'getKubeconfig',
    method: 'GET',
    path: '/v1/tenants/:name/kubeconfig',
    summary: "A tenant's kubeconfig",
    needs: 'get tenants, and without oidc get tenants/kubeconfig',
    query: z.strictObject({
      oidc: flag.describe("One that holds no secret, and signs its user in with the server's provider."),
      gateway: flag.describe('With false, it points at the API server even if there is a gateway.'),
    }),
    answer: 'application/yaml',
    async handle({ caller, name, query, settings: { provider, gateway } }) {
      const read = async (): Promise<string> => {
        if (query.oidc === 'true' && provider) return caller.client.signInKubeconfig(name, provider);
        if (query.oidc === 'true') throw new ConflictError('This server was started without --oidc-issuer.');
        await caller.require('get', name, 'kubeconfig');
        return caller.client.kubeconfig(name);
      };
      return throughGateway(await read(), name, query.gateway === 'false' ? undefined : gateway);
    },
  }),
];
