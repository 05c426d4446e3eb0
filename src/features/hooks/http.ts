import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Webhook } from 'standardwebhooks';
import { messageOf, Waiting } from '../../platform/errors.js';
import { isFields } from '../../platform/json.js';
import { readBody, TooLarge } from '../../platform/kube/body.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { secretTexts } from '../../platform/kube/secret-data.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Call } from './inventory.js';
import type { HookAnswer } from './payloads.js';
import { hookAnswer, timeoutMsOf, type HttpTarget } from './schema.js';
import { LIMITS } from './state.js';

/** How one attempt ended. */
export interface Outcome extends HookAnswer {
  outcome: NonNullable<Call['outcome']>;
  message?: string;
  retryAfterMs?: number;
  /** The request may have arrived, and the receiver may still be at work on it. */
  unanswered?: boolean;
}

const LONGEST_MESSAGE = 300;
/** These come before anything was sent. */
const NOT_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH'];

/** With several, a receiver can change its secret without missing a call. */
export async function readSigners({ hub }: Kube, { secret }: HttpTarget): Promise<Webhook[]> {
  const text = secretTexts(await hub.get<DataObject>('Secret', secret, SYSTEM_NAMESPACE)).secret;
  const place = `the Secret ${SYSTEM_NAMESPACE}/${secret}`;
  if (text === undefined) throw new Waiting(`${place} doesn't exist, or has no key "secret"`);
  const keys = text.trim().split(/\s+/);
  if (!keys.every((key) => /^whsec_(?=.)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/.test(key)))
    throw new Waiting(`${place} doesn't hold "whsec_" and base64`);
  return keys.map((key) => new Webhook(key));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A message never quotes the answer, which may hold secrets. */
export function readAnswer(value: unknown): Outcome {
  if (!isFields(value)) return { outcome: 'Succeeded' };
  const { data } = hookAnswer.safeParse(value);
  if (data)
    return { outcome: 'Succeeded', outputs: data.outputs ?? undefined, secretOutputs: data.secretOutputs ?? undefined };
  const message =
    'its outputs and secretOutputs must be maps of strings, with keys of letters, digits, "-", "_" and "."';
  return { outcome: 'Failed', message };
}

function retryAfterMsOf({ headers: { 'retry-after': text = '' } }: IncomingMessage): number | undefined {
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 1000), LIMITS.longestRetryAfterMs);
}

function refusalIn(text: string): string {
  const body = parse(text);
  const said = isFields(body) ? [body.message, body.detail, body.error].find((one) => typeof one === 'string') : text;
  return (said ?? '')
    .replace(/[\p{C}\s]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_MESSAGE);
}

async function outcomeOf(response: IncomingMessage): Promise<Outcome> {
  const { statusCode: status = 0 } = response;
  const [answered, retryAfterMs] = [`it answered ${status}`, retryAfterMsOf(response)];
  if (status === 202) return { outcome: 'Waiting', message: 'it is still working', retryAfterMs };
  // A gateway that has given up says nothing of the receiver behind it.
  if (status === 408 || status === 429 || status >= 500)
    return { outcome: 'Retrying', message: answered, retryAfterMs, unanswered: status === 502 || status === 504 };
  if (status >= 300 && status < 400)
    return { outcome: 'Failed', message: `${answered}, and redirects aren't followed` };
  const text = await readBody(response, LIMITS.answerBytes).catch((error: unknown) => {
    if (!(error instanceof TooLarge)) throw error;
  });
  if (text === undefined)
    return { outcome: 'Failed', message: `${answered}, with more than ${LIMITS.answerBytes / 1024} KiB` };
  if (status >= 400) return { outcome: 'Failed', message: [answered, refusalIn(text)].filter(Boolean).join(': ') };
  const answer = parse(text);
  if (answer === undefined && text.trimStart().startsWith('{'))
    return { outcome: 'Failed', message: `${answered}, with broken JSON` };
  return readAnswer(answer);
}

interface Post {
  target: HttpTarget;
  signers: Webhook[];
  id: string;
  body: object;
  contentType?: string;
  /** Any 2xx is then a success. */
  ignoresBody?: boolean;
  /** When the attempt's time began, in milliseconds. */
  began: number;
  signal?: AbortSignal;
}

/** One attempt, signed as Standard Webhooks specifies. Messages leave out the address, whose query may hold a token. */
export async function post({
  target,
  signers,
  id,
  body,
  contentType = 'application/json',
  ignoresBody,
  began,
  signal,
}: Post): Promise<Outcome> {
  const [text, timeoutMs] = [JSON.stringify(body), timeoutMsOf(target)];
  const leftMs = began + timeoutMs - Date.now();
  if (leftMs <= 0) return { outcome: 'Retrying', message: 'the worker was too slow to send it' };
  const deadline = AbortSignal.timeout(leftMs);
  const headers = {
    'content-type': contentType,
    'user-agent': 'tenantry',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(began / 1000)),
    'webhook-signature': signers.map((signer) => signer.sign(id, new Date(began), text)).join(' '),
  };
  const { url, caBundle } = target;
  const ca = caBundle?.includes('-----') === false ? Buffer.from(caBundle, 'base64') : caBundle;
  const options = {
    method: 'POST',
    headers,
    ca,
    agent: false,
    signal: AbortSignal.any([deadline, signal ?? deadline]),
  };
  let response: IncomingMessage | undefined;
  try {
    response = await new Promise<IncomingMessage>((resolve, reject) =>
      (url.startsWith('https:') ? httpsRequest : httpRequest)(url, options, resolve).on('error', reject).end(text),
    );
    return ignoresBody && (response.statusCode ?? 0) < 300 ? { outcome: 'Succeeded' } : await outcomeOf(response);
  } catch (error) {
    const { code = messageOf(error) } = error as { code?: string };
    const message = deadline.aborted ? `no answer in ${timeoutMs / 1000} s` : `no answer (${code})`;
    return { outcome: 'Retrying', message, unanswered: !response && !NOT_SENT.includes(code) };
  } finally {
    response?.destroy();
  }
}
