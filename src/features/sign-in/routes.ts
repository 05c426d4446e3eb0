import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { HttpError } from '../../api/problems.js';
import type { Session } from '../../client/session.js';
import { messageOf, UserError } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import { Cookies } from './cookies.js';
import { Provider, SignInRefused, type Checks, type Tokens } from './provider.js';
import { CONSOLE_HEADER, type ProviderSettings, type SignInState } from './state.js';

export interface SignInOptions {
  session: Session;
  provider?: ProviderSettings;
  /** The console's address as browsers reach it. Default: the one in each request. */
  publicUrl?: string;
}

/** A page of the console, and so never another site. */
const PAGE = /^#\/[\w/?=&%.+*-]{0,500}$/;

const baseOf = ({ protocol, host }: FastifyRequest, { publicUrl }: SignInOptions): string =>
  publicUrl ?? `${protocol}://${host}`;
const cookiesOf = (request: FastifyRequest, options: SignInOptions): Cookies =>
  new Cookies(request, baseOf(request, options).startsWith('https:'));

function keep(cookies: Cookies, reply: FastifyReply, tokens?: Tokens): void {
  cookies.write(reply, 'id', tokens?.idToken);
  cookies.write(reply, 'refresh', tokens?.refreshToken);
}

/** Turns the cookie of a call by the console into the header that every other caller sends. */
export function takeCookie(request: FastifyRequest, options: SignInOptions): void {
  const { headers } = request;
  const token =
    options.provider && headers[CONSOLE_HEADER] && !headers.authorization && cookiesOf(request, options).read('id');
  if (token) headers.authorization = `Bearer ${token}`;
}

/** The two routes to which the browser itself goes. A failure leads back to the console, which shows it. */
function addRedirects(app: FastifyInstance, provider: Provider, options: SignInOptions): void {
  const add = (
    path: string,
    next: (request: FastifyRequest, reply: FastifyReply, base: string) => Promise<string>,
  ): unknown =>
    app.get(path, { exposeHeadRoute: false }, async (request, reply) => {
      const base = baseOf(request, options);
      const target = await next(request, reply, base).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        cookiesOf(request, options).write(reply, 'refusal', error.message.slice(0, 500));
        return `${base}/`;
      });
      return reply.redirect(target);
    });

  add('/auth/login', async (request, reply, base) => {
    const to = String((request.query as { to?: unknown }).to);
    const { url, checks } = await provider.begin(`${base}/auth/callback`);
    const pending = new URLSearchParams({ ...checks, to: PAGE.test(to) ? to : '#/' });
    cookiesOf(request, options).write(reply, 'pending', pending.toString());
    return url;
  });

  add('/auth/callback', async (request, reply, base) => {
    const cookies = cookiesOf(request, options);
    const { to = '', ...checks } = Object.fromEntries(new URLSearchParams(cookies.read('pending')));
    if (!checks.state || checks.state !== (request.query as { state?: unknown }).state)
      throw new SignInRefused('That sign-in was begun in another browser or tab, or too long ago. Try again.');
    cookies.write(reply, 'pending');
    const tokens = await provider.complete(new URL(base + request.url), checks as unknown as Checks);
    if (!(await options.session.as(tokens.idToken).user().catch(tolerate(401, 403))))
      throw new SignInRefused(
        "You signed in, but the cluster doesn't trust this provider or client. Tell its administrator.",
      );
    keep(cookies, reply, tokens);
    return `${base}/${to}`;
  });
}

/** The server stores nothing: the tokens are in the browser's cookies, and any replica can refresh them. */
export function addSignInRoutes(app: FastifyInstance, options: SignInOptions): void {
  app.get('/auth/session', (request, reply): SignInState => {
    if (!options.provider) return { signedIn: false };
    const cookies = cookiesOf(request, options);
    cookies.write(reply, 'refusal');
    return {
      provider: new URL(options.provider.issuer).host,
      signedIn: Boolean(cookies.read('id')),
      refusal: cookies.read('refusal'),
    };
  });
  if (!options.provider) return;
  const provider = new Provider(options.provider);
  addRedirects(app, provider, options);

  const add = (
    path: string,
    next: (refreshToken: string | undefined, request: FastifyRequest) => Promise<Tokens | undefined>,
  ): unknown =>
    app.post(path, async (request, reply): Promise<SignInState> => {
      if (!request.headers[CONSOLE_HEADER]) throw new HttpError(403, 'Only the console calls this route.');
      const cookies = cookiesOf(request, options);
      const tokens = await next(cookies.read('refresh'), request);
      keep(cookies, reply, tokens);
      return { signedIn: tokens !== undefined };
    });
  // A provider that is down signs nobody out.
  add('/auth/refresh', async (token) =>
    token === undefined
      ? undefined
      : provider
          .refresh(token)
          .catch((error: unknown) => (error instanceof SignInRefused ? undefined : Promise.reject(error as Error))),
  );
  add('/auth/logout', async (token, { log }) => {
    if (token)
      await provider
        .revoke(token)
        .catch((error: unknown) => log.warn({ error: messageOf(error) }, 'token not revoked'));
    return undefined;
  });
}
