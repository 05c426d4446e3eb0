import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Provider from 'oidc-provider';
import { createAuthority, issueCertificate } from '../../../src/platform/pki/certificates.js';

/** An OpenID Connect provider on loopback, with public clients. Any password is right. */
export async function startProvider(clientIds, redirectUris) {
  const ca = createAuthority('provider-ca', 86_400);
  const pair = issueCertificate(ca, {
    commonName: 'provider',
    usage: ['server'],
    hosts: ['localhost'],
    lifetimeSeconds: 86_400,
  });
  const server = createServer(pair).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dir = mkdtempSync(join(tmpdir(), 'tenantry-test-'));
  const started = {
    // To a browser this is another site than the console at 127.0.0.1.
    issuer: `https://localhost:${server.address().port}`,
    caFile: join(dir, 'ca.crt'),
    groups: {},
    tokenSeconds: 3600,
    /** The kind of each grant that it has answered, and the tokens that it gave. */
    grants: [],
    revoked: 0,
    stop: () => (server.close(), server.closeAllConnections(), rmSync(dir, { recursive: true })),
  };
  writeFileSync(started.caFile, ca.cert);
  const provider = new Provider(started.issuer, {
    clients: clientIds.map((id) => ({
      client_id: id,
      application_type: 'native',
      token_endpoint_auth_method: 'none',
      redirect_uris: redirectUris,
      grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
    })),
    claims: { openid: ['sub'], groups: ['groups'] },
    conformIdTokenClaims: false,
    features: { deviceFlow: { enabled: true }, revocation: { enabled: true } },
    ttl: { IdToken: () => started.tokenSeconds },
    findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, groups: started.groups[id] ?? [] }) }),
  });
  provider.on('grant.success', ({ oidc, body }) => started.grants.push({ type: oidc.params.grant_type, ...body }));
  provider.on('refresh_token.destroyed', () => (started.revoked += 1));
  server.on('request', provider.callback());
  return started;
}
