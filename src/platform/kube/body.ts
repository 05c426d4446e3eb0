import { UserError } from '../errors.js';

/** Above the JSON of any one object that Kubernetes stores. */
export const MOST_BODY_BYTES = 16 * 2 ** 20;

const NEWLINE = 0x0a;

export class TooLarge extends UserError {
  constructor(what: string, most: number) {
    super(`${what} is larger than ${most / 2 ** 20} MiB, which is the most that Tenantry reads`);
  }
}

/** Leaving the loop early destroys the stream, so the rest is never received. */
export async function readBytes(
  body: AsyncIterable<Buffer>,
  most = MOST_BODY_BYTES,
  what = "the API server's answer",
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > most) throw new TooLarge(what, most);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export const readBody = async (body: AsyncIterable<Buffer>, most?: number): Promise<string> =>
  (await readBytes(body, most)).toString();

/** Node's own readline holds a line of any length. */
export async function* readLines(body: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let parts: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body)
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      if ((bytes += part.length) > MOST_BODY_BYTES) throw new TooLarge('an event of a watch', MOST_BODY_BYTES);
      parts.push(part);
      if (end < 0) break;
      yield Buffer.concat(parts).toString();
      [parts, bytes, start] = [[], 0, end + 1];
    }
}
