import type { BackupStore, BackupSummary } from '../model/backup-store.js';
import { resolveSpec } from '../model/defaults.js';
import { ConflictError, InputError, messageOf, NotFoundError } from '../model/errors.js';
import { API_VERSION, BACKUP_NAME } from '../model/names.js';
import type { BackupSpec } from '../model/operation.js';
import type { TenantManifest, TenantSpec } from '../model/tenant.js';
import { checkName, type Session } from './session.js';

export interface BackupQuery {
  tenant?: string;
  /** Default: all of them. */
  store?: string;
}

export interface BackupReference {
  /** As `list` names it. */
  backup: string;
  /** Default: the one that has it. */
  store?: string;
}

async function ask<T>(session: Session, workflow: string, store: string, subject?: string): Promise<T> {
  const { askWorker } = await import('../temporal/start.js');
  return session.onQueue((queue) => askWorker<T>(queue, workflow, [store, subject]));
}

/** A worker reads the stores, so this needs no Tenant, and none of their credentials. */
async function readStores(
  session: Session,
  { tenant, store }: BackupQuery,
): Promise<{ backups: BackupSummary[]; errors: unknown[] }> {
  if (tenant !== undefined) checkName(tenant);
  const stores =
    store === undefined
      ? (await session.reader.list<BackupStore>('BackupStore')).map(({ metadata }) => metadata.name)
      : [checkName(store, 'backupstore')];
  const errors: unknown[] = [];
  const lists = await Promise.all(
    stores.map((name) =>
      ask<BackupSummary[]>(session, 'listBackups', name, tenant).catch((error: unknown) => (errors.push(error), [])),
    ),
  );
  return { backups: lists.flat(), errors };
}

/** Oldest first for each tenant. A list that lacks a store's backups would mislead, so that is an error. */
export async function listBackups(session: Session, query: BackupQuery = {}): Promise<BackupSummary[]> {
  const { backups, errors } = await readStores(session, query);
  if (errors.length === 0) return backups;
  const others = [...new Set(backups.map(({ store }) => store))].join(', ');
  throw others ? new ConflictError(`${messageOf(errors[0])}. Name a store to list its backups: ${others}.`) : errors[0];
}

/** The tenant that a backup is of. */
export function sourceOf(backup: string): string {
  if (backup.length > 90 || !BACKUP_NAME.test(backup))
    throw new InputError(
      `${JSON.stringify(backup.slice(0, 100))} is not the name of a backup; "tenantry backup list" shows them.`,
    );
  return backup.slice(0, backup.indexOf('/'));
}

export async function findBackup(
  session: Session,
  { backup, store }: BackupReference,
): Promise<Required<BackupReference>> {
  const tenant = sourceOf(backup);
  const { backups, errors } = await readStores(session, { tenant, store });
  const found = backups.find(({ name }) => name === backup);
  if (!found && errors.length > 0) throw errors[0];
  if (!found)
    throw new NotFoundError(
      `There is no backup ${backup}. "tenantry backup list ${tenant}" shows those that there are.`,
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
  return {
    apiVersion: API_VERSION,
    kind: 'Tenant',
    metadata: { name: checkName(name) },
    spec: { ...spec, controlPlane: { ...controlPlane, version, dataStore: kept, restoreFrom } },
  };
}
