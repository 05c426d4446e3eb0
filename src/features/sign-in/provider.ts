import * as openid from 'openid-client';
import { messageOf, UnavailableError, UserError } from '../../platform/errors.js';
import type { ProviderSettings } from './state.js';

/** Kubernetes takes the ID token. */
export interface Tokens {
  idToken: string;
  refreshToken?: string;
  /** The ID token's end, in milliseconds. */
  expiresAt: number;
}

/** Ties the provider's answer to the browser that asked. */
export interface Checks {
  verifier: string;
  state: string;
  nonce: string;
}

/** The provider answered, and said no. */
export class SignInRefused extends UserError {}

const OPTIONAL_SCOPES = ['email', 'profile', 'groups', 'offline_access'];

/** The library's errors hold the provider's whole answer, tokens included, so only their words are kept. */
function explain(error: unknown, issuer: string): Error {
  if (error instanceof UserError) return error;
  const refused =
    error instanceof openid.AuthorizationResponseError ||
    (error instanceof openid.ResponseBodyError && error.status < 500);
  if (refused) return new SignInRefused(`${issuer} refused: ${error.error_description ?? error.error}`);
  const { cause } = error as Error;
  return new UnavailableError(`Can't sign in at ${issuer}: ${messageOf(cause instanceof Error ? cause : error)}`);
}

function tokensOf(answer: openid.TokenEndpointResponse & openid.TokenEndpointResponseHelpers): Tokens {
  const expiry = answer.claims()?.exp;
  if (!answer.id_token || !expiry) throw new SignInRefused('The provider gave no ID token.');
  return { idToken: answer.id_token, refreshToken: answer.refresh_token, expiresAt: expiry * 1000 };
}

/** A provider that wants a client secret gets that of TENANTRY_OIDC_CLIENT_SECRET. */
export class Provider {
  #discovered?: openid.Configuration;

  constructor(readonly settings: ProviderSettings) {}

  async #ask<T>(work: (config: openid.Configuration, scope: string) => Promise<T>): Promise<T> {
    const { issuer, clientId, scopes } = this.settings;
    try {
      const secret = process.env.TENANTRY_OIDC_CLIENT_SECRET || undefined;
      const config = (this.#discovered ??= await openid.discovery(new URL(issuer), clientId, secret));
      const offered = OPTIONAL_SCOPES.filter((scope) => config.serverMetadata().scopes_supported?.includes(scope));
      return await work(config, [...new Set(['openid', ...(scopes ?? offered)])].join(' '));
    } catch (error) {
      throw explain(error, issuer);
    }
  }

  /** Where to send the browser. */
  begin(redirectUri: string): Promise<{ url: string; checks: Checks }> {
    const checks = {
      verifier: openid.randomPKCECodeVerifier(),
      state: openid.randomState(),
      nonce: openid.randomNonce(),
    };
    return this.#ask(async (config, scope) => ({
      checks,
      url: openid.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope,
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await openid.calculatePKCECodeChallenge(checks.verifier),
        code_challenge_method: 'S256',
        // OpenID Connect gives offline access only with it.
        ...(scope.includes('offline_access') && { prompt: 'consent' }),
      }).href,
    }));
  }

  /** Takes the address to which the browser came back. */
  complete(returned: URL, { verifier, state, nonce }: Checks): Promise<Tokens> {
    const expected = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
    return this.#ask(async (config) => tokensOf(await openid.authorizationCodeGrant(config, returned, expected)));
  }

  byDeviceCode(show: (url: string, code: string) => void): Promise<Tokens> {
    return this.#ask(async (config, scope) => {
      if (!config.serverMetadata().device_authorization_endpoint)
        throw new SignInRefused(`${this.settings.issuer} offers no device codes. Sign in with a browser.`);
      const asked = await openid.initiateDeviceAuthorization(config, { scope });
      show(asked.verification_uri, asked.user_code);
      return tokensOf(await openid.pollDeviceAuthorizationGrant(config, asked));
    });
  }

  refresh(refreshToken: string): Promise<Tokens> {
    return this.#ask(async (config) => {
      const tokens = tokensOf(await openid.refreshTokenGrant(config, refreshToken));
      return { ...tokens, refreshToken: tokens.refreshToken ?? refreshToken };
    });
  }

  /** Where the provider offers that. An ID token can't be revoked. */
  revoke(refreshToken: string): Promise<void> {
    return this.#ask(async (config) => {
      if (config.serverMetadata().revocation_endpoint) await openid.tokenRevocation(config, refreshToken);
    });
  }
}
