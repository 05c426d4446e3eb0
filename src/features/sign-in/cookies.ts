import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { UserError } from '../../platform/errors.js';

/** A browser keeps 4096 bytes of one cookie, and a token with many groups is longer. */
const PART_LENGTH = 3800;
const MOST_PARTS = 6;

/** Only the cookie that must come back from the provider's site is sent along with a link from elsewhere. */
const COOKIES = {
  id: { sameSite: 'strict' },
  refresh: { sameSite: 'strict' },
  pending: { sameSite: 'lax', maxAge: 600 },
  refusal: { sameSite: 'strict', maxAge: 60 },
} as const;
type Name = keyof typeof COOKIES;

/** What the browser keeps for us, where no script can read it. It lasts until the browser closes. */
export class Cookies {
  readonly #sent: Record<string, string | undefined>;

  constructor(
    request: FastifyRequest,
    private readonly secure: boolean,
  ) {
    this.#sent = parse(request.headers.cookie ?? '');
  }

  /** With the prefix, no sibling domain can plant one. */
  #namesOf(name: Name): string[] {
    return Array.from({ length: MOST_PARTS }, (_, index) => `${this.secure ? '__Host-' : ''}tenantry-${name}-${index}`);
  }

  read(name: Name): string | undefined {
    const stored = this.#namesOf(name).map((part) => this.#sent[part] ?? '');
    return Buffer.from(stored.join(''), 'base64url').toString() || undefined;
  }

  /** Without a value, it is removed. */
  write(reply: FastifyReply, name: Name, value = ''): void {
    const encoded = Buffer.from(value).toString('base64url');
    if (encoded.length > PART_LENGTH * MOST_PARTS)
      throw new UserError("The provider's token is too long for a browser to keep. Have it list fewer groups.");
    const options = { ...COOKIES[name], httpOnly: true, secure: this.secure, path: '/' };
    for (const [index, part] of this.#namesOf(name).entries()) {
      const text = encoded.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
      if (text || part in this.#sent)
        void reply.header('set-cookie', serialize(part, text, text ? options : { ...options, maxAge: 0 }));
    }
  }
}
