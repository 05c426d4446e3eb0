import type { IncomingHttpHeaders } from 'node:http';
import { sha256 } from '../kube/snapshot.js';
import { Annotation } from '../model/names.js';
import { REQUEST_ANNOTATIONS } from '../model/request.js';
import type { Tenant, TenantManifest } from '../model/tenant.js';
import { canonical } from '../render/compare.js';
import { without } from '../render/metadata.js';
import { HttpError } from './problems.js';

/** What a person wrote, without what Kubernetes and Tenantry add. */
export function manifestOf({ apiVersion, kind, metadata, spec }: Tenant): TenantManifest {
  const annotations = without(metadata.annotations, [Annotation.lastApplied, ...REQUEST_ANNOTATIONS]);
  const own = {
    name: metadata.name,
    labels: metadata.labels,
    annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
  };
  return { apiVersion, kind, metadata: own, spec } as TenantManifest;
}

/** Unlike the resourceVersion, this stays the same while only the status moves. */
export function entityTag(tenant: Tenant): string {
  return `"${sha256(canonical([tenant.metadata.uid, tenant.metadata.generation, manifestOf(tenant)])).slice(0, 24)}"`;
}

export const CONDITIONAL = { 'If-Match': 'Act only if the tenant still has this ETag.' };

/** Checked against the very version that the write then names as its precondition. */
export function preconditionOf(headers: IncomingHttpHeaders): (live: Tenant | undefined) => void {
  const matches = (header: string, live: Tenant | undefined): boolean =>
    // A proxy that compresses marks the tag as weak.
    live !== undefined &&
    header.split(',').some((tag) => ['*', entityTag(live)].includes(tag.trim().replace(/^W\//, '')));
  const { 'if-match': wanted, 'if-none-match': unwanted } = headers;
  return (live) => {
    if (wanted !== undefined && !matches(wanted, live))
      throw new HttpError(412, 'The tenant has changed since you read it. Read it again.');
    if (unwanted !== undefined && matches(unwanted, live)) throw new HttpError(412, 'The tenant already exists.');
  };
}
