import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { z } from 'zod';
import type { Tokens } from './provider.js';
import type { ProviderSettings } from './state.js';

const cached = z.object({ idToken: z.string(), refreshToken: z.string().optional(), expiresAt: z.number() });

/** As long as somebody may take to sign in. */
const LOCK_RETRIES = { retries: 3000, minTimeout: 200, maxTimeout: 200 };

/** One file for each provider and client, beside kubectl's own cache. */
export class TokenCache {
  readonly #folder = join(process.env.KUBECACHEDIR || join(homedir(), '.kube', 'cache'), 'tenantry-login');
  readonly #file: string;

  constructor({ issuer, clientId, scopes }: ProviderSettings) {
    const key = createHash('sha256')
      .update(JSON.stringify([issuer, clientId, scopes]))
      .digest('hex');
    this.#file = join(this.#folder, `${key}.json`);
  }

  /** A file that can't be read costs one more sign-in. */
  read(): Promise<Tokens | undefined> {
    return readFile(this.#file, 'utf8')
      .then((text) => cached.parse(JSON.parse(text)))
      .catch(() => undefined);
  }

  /** One process at a time: a provider may take a refresh token's second use for theft, and end the session. */
  async update<T extends Tokens | undefined>(change: (tokens?: Tokens) => Promise<T>): Promise<T> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const release = await lock(this.#file, { realpath: false, retries: LOCK_RETRIES });
    try {
      const tokens = await change(await this.read());
      if (!tokens) return await rm(this.#file, { force: true }).then(() => tokens);
      await writeFile(`${this.#file}.new`, JSON.stringify(tokens), { mode: 0o600 });
      await rename(`${this.#file}.new`, this.#file);
      return tokens;
    } finally {
      await release();
    }
  }
}
