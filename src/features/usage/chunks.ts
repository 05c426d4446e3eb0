import { createHash } from 'node:crypto';
import { UserError } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { pack, unpack } from '../../platform/packed.js';
import { Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { coarsen, type Run, type Span } from './spans.js';

export const DAY_S = 86_400;
/** The ConfigMap that says when the last sample was taken, and how often one is. */
export const HEAD = 'usage';
const VERSION = 1;
const TENANTS_IN_A_CHUNK = 256;
/** In base64, which leaves a ConfigMap's 1 MiB some room. */
const LONGEST = 900 * 1024;

export interface TenantUsage {
  name: string;
  /** As they last were on that day. */
  labels: Record<string, string>;
  /** By "CLUSTER NAMESPACE RESOURCE". With no namespace, it is the tenant's quota on that cluster. */
  series: Record<string, Run[]>;
}

/** One day (UTC) of some of the tenants. It is stored packed, in the ConfigMap usage.DAY.PARTS.PART. */
export interface Chunk {
  version: number;
  covered: Span[];
  /** By cluster: when that couldn't be read. */
  missed: Record<string, Span[]>;
  /** By UID. */
  tenants: Record<string, TenantUsage>;
  /** Set once it holds only averages over this many seconds. */
  step?: number;
}

export interface Place {
  day: string;
  parts: number;
  part: number;
}

type ChunkObject = KubeObject & { binaryData?: { 'usage.json.gz'?: string } };

export const dayOf = (second: number): string => new Date(second * 1000).toISOString().slice(0, 10);

/** A power of two, so that it seldom changes. */
export const partsFor = (tenants: number): number =>
  2 ** Math.ceil(Math.log2(Math.max(1, tenants / TENANTS_IN_A_CHUNK)));

export const partOf = (tenant: string, parts: number): number =>
  createHash('sha256').update(tenant).digest().readUInt32BE() % parts;

const nameOf = ({ day, parts, part }: Place): string => `usage.${day}.${parts}.${part}`;

export async function listPlaces(kube: Kube): Promise<Place[]> {
  const found = await kube.list('ConfigMap', {
    namespace: SYSTEM_NAMESPACE,
    labelSelector: Label.usage,
    metadataOnly: true,
  });
  return found.flatMap(({ metadata }) => {
    const [, day, parts, part] = /^usage\.([\d-]{10})\.(\d+)\.(\d+)$/.exec(metadata.name) ?? [];
    return day ? [{ day, parts: Number(parts), part: Number(part) }] : [];
  });
}

export function coarsenChunk(chunk: Chunk, step: number): void {
  for (const { series } of Object.values(chunk.tenants))
    for (const [key, runs] of Object.entries(series)) series[key] = coarsen(runs, chunk.covered, step);
  chunk.step = step;
}

export interface StoredChunk {
  chunk: Chunk;
  /** In base64. */
  length: number;
  /** Fails if somebody else has saved it since it was read. */
  save: () => Promise<unknown>;
}

/** One that doesn't exist yet is empty. */
export async function readChunk(kube: Kube, place: Place): Promise<StoredChunk> {
  const metadata = { name: nameOf(place), namespace: SYSTEM_NAMESPACE, labels: { [Label.usage]: place.day } };
  const live = await kube.get<ChunkObject>('ConfigMap', metadata.name, SYSTEM_NAMESPACE);
  const packed = live?.binaryData?.['usage.json.gz'];
  const chunk = packed ? unpack<Chunk>(packed) : { version: VERSION, covered: [], missed: {}, tenants: {} };
  if (chunk.version > VERSION)
    throw new UserError(`ConfigMap/${SYSTEM_NAMESPACE}/${metadata.name} was written by a newer Tenantry.`);
  const save = (): Promise<unknown> => {
    let text = pack(chunk);
    for (const step of [3600, DAY_S]) {
      if (text.length <= LONGEST) break;
      coarsenChunk(chunk, step);
      text = pack(chunk);
    }
    const binaryData = { 'usage.json.gz': text };
    return live
      ? kube.replace({ ...live, binaryData })
      : kube.create<ChunkObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, binaryData });
  };
  return { chunk, length: packed?.length ?? 0, save };
}

export const deleteChunk = (kube: Kube, place: Place): Promise<unknown> =>
  kube.delete({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: nameOf(place), namespace: SYSTEM_NAMESPACE } });
