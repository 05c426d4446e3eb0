import { LRUCache } from 'lru-cache';
import { tolerate } from '../../platform/kube/errors.js';
import { pathOf, type Resource } from '../../platform/kube/kinds.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { Attributes } from './request-info.js';

interface Discovered {
  preferredVersion?: { version: string };
  resources?: { name: string; kind: string; namespaced: boolean }[];
}

const NAME = /^[a-z0-9][-a-z0-9.]{0,252}$/;

/** Which resources are namespaced, from the API server's discovery. */
export class Kinds {
  readonly #documents: LRUCache<string, Discovered>;

  constructor(kube: Kube) {
    this.#documents = new LRUCache({
      max: 500,
      ttl: 60_000,
      ignoreFetchAbort: true,
      fetchMethod: async (path) => (await kube.request<Discovered>('GET', path).catch(tolerate(403, 404))) ?? {},
    });
  }

  /** What isn't there may have been installed a moment ago. */
  async #find<T>(path: string, pick: (document: Discovered) => T | undefined): Promise<T | undefined> {
    return (
      pick(this.#documents.get(path) ?? {}) ?? pick(await this.#documents.forceFetch(path, { forceRefresh: true }))
    );
  }

  /** An access review may leave the version out. */
  async namespaced({ group, version: given, resource: plural }: Attributes): Promise<Resource | undefined> {
    if (group && !NAME.test(group)) return undefined;
    const preferred = async (): Promise<string | undefined> =>
      group ? this.#find(`/apis/${group}`, ({ preferredVersion }) => preferredVersion?.version) : 'v1';
    const version = NAME.test(given) ? given : await preferred();
    if (!version) return undefined;
    const apiVersion = group ? `${group}/${version}` : version;
    const path = pathOf({ apiVersion, kind: '', plural: '' }).slice(0, -1);
    const found = await this.#find(path, ({ resources }) => resources?.find(({ name }) => name === plural));
    return found?.namespaced ? { apiVersion, kind: found.kind, plural } : undefined;
  }
}
