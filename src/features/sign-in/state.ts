import { InputError } from '../../platform/errors.js';

/** The OpenID Connect provider that the cluster trusts. */
export interface ProviderSettings {
  issuer: string;
  clientId: string;
  /** Default: openid, and those of email, profile, groups and offline_access that the provider offers. */
  scopes?: string[];
}

export interface ProviderFlags {
  oidcIssuer?: string;
  oidcClientId?: string;
  oidcScopes?: string[];
}

export const EXEC_VERSION = 'client.authentication.k8s.io/v1';

/** The console sends this with every call. A page of another origin can't, so it can't use the cookies. */
export const CONSOLE_HEADER = 'x-tenantry-console';

/** What the console learns before anybody has signed in. */
export interface SignInState {
  /** The provider's host, if there is one. */
  provider?: string;
  signedIn: boolean;
  /** Why the last try failed. */
  refusal?: string;
}

export function requireProvider({
  oidcIssuer: issuer,
  oidcClientId: clientId,
  oidcScopes: scopes,
}: ProviderFlags): ProviderSettings {
  if (!issuer || !clientId) throw new InputError('Name the provider with both --oidc-issuer and --oidc-client-id.');
  return { issuer, clientId, scopes };
}

export const providerOf = (flags: ProviderFlags): ProviderSettings | undefined =>
  (flags.oidcIssuer ?? flags.oidcClientId ?? flags.oidcScopes) ? requireProvider(flags) : undefined;
