import { connectionOf, type GlobalFlags } from '../../cli/connection.js';
import { note, plain, print } from '../../cli/terminal.js';
import { InputError, messageOf } from '../../platform/errors.js';
import type { Address } from '../../platform/service/listen.js';
import type { Tokens } from './provider.js';
import { EXEC_VERSION, providerOf, type ProviderFlags, type ProviderSettings } from './state.js';
import { TokenCache } from './token-cache.js';

type LoginFlags = GlobalFlags & ProviderFlags & { deviceCode?: boolean; listen: Address };

/** So that a token doesn't end on its way to the API server. */
const MARGIN_MS = 10_000;

const isFresh = (tokens?: Tokens): boolean => (tokens?.expiresAt ?? 0) - MARGIN_MS > Date.now();

/** From the flags, or else from a kubeconfig that `kubeconfig --oidc` wrote. */
async function settingsOf(flags: GlobalFlags & ProviderFlags): Promise<ProviderSettings> {
  const given = providerOf(flags);
  if (given) return given;
  const { loadKubeConfig } = await import('../../platform/kube/config.js');
  const exec = loadKubeConfig(connectionOf(flags)).getCurrentUser()?.exec as { args?: unknown[] } | undefined;
  const valueOf = (flag: string): string | undefined =>
    new RegExp(`^--oidc-${flag}[=\n](.*)`, 'm').exec(exec?.args?.join('\n') ?? '')?.[1];
  const found = providerOf({
    oidcIssuer: valueOf('issuer'),
    oidcClientId: valueOf('client-id'),
    oidcScopes: valueOf('scopes')?.split(','),
  });
  if (found) return found;
  throw new InputError(
    'The kubeconfig names no provider. Use one from "tenantry kubeconfig NAME --oidc", or give --oidc-issuer and --oidc-client-id.',
  );
}

/** Its libraries are loaded only now, since kubectl runs the plug-in for every command. */
async function renew(settings: ProviderSettings, flags: LoginFlags, old?: Tokens): Promise<Tokens> {
  const { Provider, SignInRefused } = await import('./provider.js');
  const provider = new Provider(settings);
  try {
    if (old?.refreshToken) return await provider.refresh(old.refreshToken);
  } catch (error) {
    if (!(error instanceof SignInRefused)) throw error;
  }
  return flags.deviceCode
    ? provider.byDeviceCode((url, code) => note(plain(`Open ${url} and enter the code ${code}`)))
    : (await import('./browser.js')).byBrowser(provider, flags.listen);
}

/** Prints the token only to a program that asked for it as a credential plug-in. */
export async function login(flags: LoginFlags): Promise<void> {
  const settings = await settingsOf(flags);
  const cache = new TokenCache(settings);
  const unlessFresh = async (tokens: Tokens | undefined, make: () => Promise<Tokens>): Promise<Tokens> =>
    tokens && isFresh(tokens) ? tokens : make();
  const { idToken: token, expiresAt } = await unlessFresh(await cache.read(), () =>
    cache.update((old) => unlessFresh(old, () => renew(settings, flags, old))),
  );
  const asked = process.env.KUBERNETES_EXEC_INFO;
  if (!asked) return print(`Signed in at ${settings.issuer}.`);
  const { apiVersion = EXEC_VERSION } = JSON.parse(asked) as { apiVersion?: string };
  print(
    JSON.stringify({
      apiVersion,
      kind: 'ExecCredential',
      status: { token, expirationTimestamp: new Date(expiresAt).toISOString() },
    }),
  );
}

export async function logout(flags: GlobalFlags & ProviderFlags): Promise<void> {
  const settings = await settingsOf(flags);
  const { Provider } = await import('./provider.js');
  await new TokenCache(settings).update(async (tokens) => {
    if (tokens?.refreshToken)
      await new Provider(settings)
        .revoke(tokens.refreshToken)
        .catch((error: unknown) => note(`warning: the token is forgotten, but not revoked. ${messageOf(error)}`));
    return undefined;
  });
  print(`Signed out of ${settings.issuer}.`);
}
