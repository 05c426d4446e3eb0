import protobuf from 'protobufjs';
import type { z } from 'zod';
import { parseDocuments } from '../../client/manifests/documents.js';
import { messageOf } from '../../platform/errors.js';
import { readBytes } from '../../platform/kube/body.js';
import type { Exchange } from './exchange.js';
import { refusal } from './status.js';

const MOST_BYTES = 2 ** 20;
const PROTOBUF = 'application/vnd.kubernetes.protobuf';
const MAGIC_BYTES = 4;

/** The fields that the gateway reads, with their numbers in Kubernetes' generated.proto files. */
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Unknown { optional bytes raw = 2; }
  message ObjectMeta { optional string name = 1; map<string, string> labels = 11; map<string, string> annotations = 12; }
  message Namespace { optional ObjectMeta metadata = 1; }
  message Preconditions { optional string uid = 1; optional string resourceVersion = 2; }
  message DeleteOptions { optional Preconditions preconditions = 2; repeated string dryRun = 5; }
  message ResourceAttributes {
    optional string namespace = 1; optional string verb = 2; optional string group = 3; optional string version = 4;
    optional string resource = 5; optional string subresource = 6; optional string name = 7;
  }
  message ReviewSpec { optional ResourceAttributes resourceAttributes = 1; }
  message SelfSubjectAccessReview { optional ReviewSpec spec = 2; }
`);

type Message = 'Namespace' | 'DeleteOptions' | 'SelfSubjectAccessReview';

function decode(bytes: Buffer, contentType: string, message: Message): unknown {
  if (!contentType.startsWith(PROTOBUF)) return parseDocuments(bytes.toString(), 'body')[0]?.value ?? {};
  const { raw } = root.lookupType('Unknown').decode(bytes.subarray(MAGIC_BYTES)) as unknown as { raw: Uint8Array };
  const type = root.lookupType(message);
  return type.toObject(type.decode(raw));
}

/** A request's body, which clients send as JSON, YAML or protobuf. */
export async function readObject<T>(
  { request }: Exchange,
  message: Message,
  schema: z.ZodType<T>,
): Promise<{ bytes: Buffer; object: T }> {
  const body = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
  const bytes = await readBytes(body, MOST_BYTES, "the request's body");
  let value: unknown;
  try {
    value = bytes.length === 0 ? {} : decode(bytes, request.headers['content-type'] ?? '', message);
  } catch (error) {
    throw refusal(400, `The body is not a ${message}: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return { bytes, object: data };
  throw refusal(400, error.issues.map(({ path, message: text }) => `${path.join('.') || 'body'}: ${text}`).join('; '));
}
