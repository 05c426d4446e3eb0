import { CONSOLE_HEADER, type SignInState } from '../features/sign-in/state.js';
import { useFollowed } from './follow.js';

const KEY = 'tenantry.token';
const changes = new EventTarget();

/** A token that was pasted, or else what the server says of its cookies, which no script can read. */
export interface Credentials extends Partial<SignInState> {
  token: string | null;
}

let credentials: Credentials = { token: sessionStorage.getItem(KEY) };

function store(next: Credentials): void {
  credentials = { provider: credentials.provider, ...next };
  if (next.token) sessionStorage.setItem(KEY, next.token);
  else sessionStorage.removeItem(KEY);
  changes.dispatchEvent(new Event('change'));
}

export const currentToken = (): string | null => credentials.token;
export const dropCredentials = (refusal?: string): void => store({ token: null, signedIn: false, refusal });

export const credentialHeaders = (): Record<string, string> =>
  credentials.token ? { authorization: `Bearer ${credentials.token}` } : { [CONSOLE_HEADER]: '1' };

/** Gives nothing if the server or the provider doesn't answer. */
const askServer = (path: string, method = 'GET'): Promise<SignInState | undefined> =>
  fetch(`auth/${path}`, { method, headers: { [CONSOLE_HEADER]: '1' } })
    .then((response) => (response.ok ? (response.json() as Promise<SignInState>) : undefined))
    .catch(() => undefined);

export async function loadSignInState(): Promise<void> {
  const { provider, signedIn = false, refusal } = (await askServer('session')) ?? {};
  store({
    ...credentials,
    provider,
    signedIn: signedIn && !credentials.token,
    refusal: refusal ?? credentials.refusal,
  });
}

let refreshing: Promise<SignInState | undefined> | undefined;

/** Tabs take turns, since a refresh token may be used only once. A page without TLS has no locks. */
export function refresh(): Promise<SignInState | undefined> {
  const ask = (): Promise<SignInState | undefined> => askServer('refresh', 'POST');
  return (refreshing ??= (isSecureContext ? navigator.locks.request('tenantry.refresh', ask) : ask()).finally(
    () => (refreshing = undefined),
  ));
}

export async function signOut(): Promise<void> {
  if (credentials.provider && !(await askServer('logout', 'POST')) && !credentials.token)
    throw new Error("Tenantry's API doesn't answer, so you are still signed in.");
  dropCredentials();
}

export function signIn(token: string): void {
  // fetch throws on a header with other characters, which would look like an outage.
  if (/^[!-~]+$/.test(token)) store({ token, signedIn: false });
  else dropCredentials('That is not a bearer token: it is empty, or has spaces or characters outside ASCII.');
}

/** Keeps the token of a sign-in link out of the address bar and the tab's history. */
export function takeTokenFromUrl(): void {
  if (!location.hash.startsWith('#token=')) return;
  const token = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  history.replaceState(null, '', '#/');
  signIn(token ?? '');
}

export const useCredentials = (): Credentials => useFollowed(changes, 'change', () => credentials);
