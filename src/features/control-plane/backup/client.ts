import { withoutRefused } from '../../../client/manifests/ratcheting.js';
import type { AddOptions } from '../../../client/registry.js';
import { checkName, type Session } from '../../../client/session.js';
import { ConflictError, InputError, messageOf, NotFoundError } from '../../../platform/errors.js';
import type { DataObject } from '../../../platform/kube/objects.js';
import { secretTexts } from '../../../platform/kube/secret-data.js';
import { resolveSpec } from '../../../tenant/defaults.js';
import { readAuditStore } from '../../../tenant/installation.js';
import { API_VERSION, BACKUP_NAME, backupStoreSecretName, SYSTEM_NAMESPACE } from '../../../tenant/names.js';
import type { BackupSpec } from '../../../tenant/operation.js';
import type { Tenant, TenantManifest, TenantSpec } from '../../../tenant/schema.js';
import { specOf } from '../../classes/state.js';
import { Stores } from '../storage/store-client.js';
import { BACKUP_STORE } from './kind.js';
import {
  isOwnBackup,
  type BackupCredentials,
  type BackupStore,
  type BackupStoreSpec,
  type BackupSummary,
} from './schema.js';

export interface BackupStoreOptions {
  spec: BackupStoreSpec;
  credentials?: BackupCredentials;
}

/** The places that backups are kept in. Removing one leaves its archives, and its Secret with their keys. */
export class BackupStores extends Stores<BackupStore> {
  constructor(session: Session) {
    super(session, BACKUP_STORE);
  }

  /** Registers a store, or replaces its spec and credentials, once a worker has found that they work. It keeps the keys that it has, and makes one if there is none. */
  async add(name: string, { spec, credentials = {} }: BackupStoreOptions, options?: AddOptions): Promise<BackupStore> {
    const manifest = this.manifestOf(name, spec);
    const [{ checkBackupCredentials }, { mergeKeys }] = await Promise.all([
      import('./backups.js'),
      import('./archive.js'),
    ]);
    checkBackupCredentials({ ...spec, credentials });
    return this.registerStore(
      manifest,
      async () => {
        const held = await this.session.kube.get<DataObject>('Secret', backupStoreSecretName(name), SYSTEM_NAMESPACE);
        const keys = await mergeKeys(credentials.keys, secretTexts(held).keys);
        return {
          name: backupStoreSecretName(name),
          resourceVersion: held?.metadata.resourceVersion,
          texts: { ...credentials, keys },
        };
      },
      options,
    );
  }

  protected unusable(_: unknown, cause: string): string {
    return `can't take backups: ${cause}`;
  }

  protected async checkUnused(name: string): Promise<void> {
    if ((await readAuditStore(this.session.reader)) === name)
      throw new ConflictError(
        `The BackupStore "${name}" is the audit store. Run "tenantry install --audit-store none" first.`,
      );
    const users = (await this.session.list()).filter((tenant) => specOf(tenant).controlPlane?.backup?.store === name);
    if (users.length > 0)
      throw new ConflictError(
        `The BackupStore "${name}" takes the backups of ${users.map(({ metadata }) => metadata.name).join(', ')}. Change their spec.controlPlane.backup first.`,
      );
  }
}

export interface BackupQuery {
  /** While a Tenant has this name, the backups of earlier ones are left out. */
  tenant?: string;
  /** Default: all of them. */
  store?: string;
  /** With `tenant`: those of earlier tenants of that name too. */
  all?: boolean;
}

export interface BackupReference {
  /** As `list` names it. */
  backup: string;
  /** Default: the one that has it. */
  store?: string;
}

/** A store whose backups are missing from a list, and why. */
export interface BackupWarning {
  store: string;
  message: string;
}

async function ask<T>(session: Session, workflow: string, store: string, subject?: string): Promise<T> {
  const { askWorker } = await import('../../../tenant/temporal/start.js');
  return session.onQueue((queue) => askWorker<T>(queue, workflow, [store, subject]));
}

/** A worker reads the stores, so this needs no Tenant, and none of their credentials. */
async function readStores(
  session: Session,
  { tenant, store }: BackupQuery,
): Promise<{ backups: BackupSummary[]; unread: { store: string; error: unknown }[]; answered: boolean }> {
  if (tenant !== undefined) checkName(tenant);
  const stores =
    store === undefined
      ? (await session.reader.list<BackupStore>('BackupStore')).map(({ metadata }) => metadata.name)
      : [checkName(store, 'backupstore')];
  const unread: { store: string; error: unknown }[] = [];
  const lists = await Promise.all(
    stores.map((name) =>
      ask<BackupSummary[]>(session, 'listBackups', name, tenant).catch(
        (error: unknown) => (unread.push({ store: name, error }), []),
      ),
    ),
  );
  return { backups: lists.flat(), unread, answered: unread.length < stores.length };
}

/** Oldest first for each tenant. A list that silently lacks a store's backups would mislead, so somebody must be told. */
export async function listBackups(
  session: Session,
  query: BackupQuery = {},
  onUnread?: (warning: BackupWarning) => void,
): Promise<BackupSummary[]> {
  const { backups, unread, answered } = await readStores(session, query);
  if (unread[0] && !(onUnread && answered)) {
    const { error } = unread[0];
    const others = [...new Set(backups.map(({ store }) => store))].join(', ');
    throw others ? new ConflictError(`${messageOf(error)}. Name a store to list its backups: ${others}.`) : error;
  }
  for (const { store, error } of unread)
    onUnread?.({ store, message: `The backups in the BackupStore "${store}" aren't listed: ${messageOf(error)}` });
  if (query.tenant === undefined) return backups;
  const live = await session.reader.get<Tenant>('Tenant', query.tenant);
  if (!live && backups.length + unread.length === 0)
    throw new NotFoundError(`There is no tenant "${query.tenant}", and no backup of a deleted one.`);
  return live && !query.all ? backups.filter(({ name }) => isOwnBackup(live, name)) : backups;
}

/** The tenant that a backup is of. */
export function sourceOf(backup: string): string {
  if (backup.length > 90 || !BACKUP_NAME.test(backup))
    throw new InputError(
      `${JSON.stringify(backup.slice(0, 100))} is not the name of a backup, which is TENANT/DATE-TIME-ID as the list of backups shows it.`,
    );
  return backup.slice(0, backup.indexOf('/'));
}

export async function findBackup(
  session: Session,
  { backup, store }: BackupReference,
): Promise<Required<BackupReference>> {
  const tenant = sourceOf(backup);
  const { backups, unread } = await readStores(session, { tenant, store });
  const found = backups.find(({ name }) => name === backup);
  if (!found && unread[0]) throw unread[0].error;
  if (!found)
    throw new NotFoundError(
      `There is no backup ${backup}. List the backups of "${tenant}" to see those that there are.`,
    );
  return { backup, store: found.store };
}

/** A copy can't have the addresses or the CA of a tenant that may still be running. */
function forCopy(source: string, spec: TenantSpec): TenantSpec {
  const { route, certSANs, providedCA, service = {}, konnectivity, ...rest } = spec.controlPlane ?? { version: '' };
  const { namespaces } = resolveSpec({ metadata: { name: source }, spec });
  const address = service.type === 'NodePort' ? service.address : undefined;
  const controlPlane = {
    ...rest,
    service: { ...service, address, nodePort: undefined, annotations: undefined },
    konnectivity: konnectivity && { ...konnectivity, nodePort: undefined },
  };
  return { ...spec, namespaces, controlPlane };
}

/** A tenant that comes back asks for the port that its nodes know. */
function forReturn({ controlPlane, ...spec }: TenantSpec, nodePort?: number): TenantSpec {
  const service = nodePort ? { ...controlPlane?.service, nodePort } : controlPlane?.service;
  return { ...spec, controlPlane: controlPlane && { ...controlPlane, service } };
}

/** The manifest of a new tenant that starts from a backup, with the spec that the backup has. */
export async function manifestFrom(
  session: Session,
  name: string,
  restoreFrom: Required<BackupReference>,
  onWarning?: (warning: string) => void,
): Promise<TenantManifest> {
  const source = sourceOf(restoreFrom.backup);
  const {
    spec: saved,
    version,
    nodePorts,
  } = await ask<BackupSpec>(session, 'readBackupSpec', restoreFrom.store, restoreFrom.backup);
  const spec =
    name === source
      ? forReturn(saved as TenantSpec, nodePorts?.['kube-apiserver'])
      : forCopy(source, saved as TenantSpec);
  const { dataStore, adopt, takeOver, ...controlPlane } = spec.controlPlane ?? { version };
  const kept = dataStore && (await session.reader.get('DataStore', dataStore)) ? dataStore : undefined;
  const { manifest, warnings } = withoutRefused({
    apiVersion: API_VERSION,
    kind: 'Tenant',
    metadata: { name: checkName(name) },
    spec: {
      ...spec,
      controlPlane: { ...controlPlane, version, dataStore: kept, restoreFrom },
    },
  });
  for (const warning of warnings) onWarning?.(warning);
  return manifest;
}
