import type { VNode } from 'preact';
import { PoliciesPage, RequestsPage } from '../features/approvals/page.js';
import { ClassesPage } from '../features/classes/page.js';
import { ClustersPage } from '../features/clusters/page.js';
import { BackupStoresPage } from '../features/control-plane/backup/page.js';
import { DataStoresPage } from '../features/control-plane/storage/page.js';
import { HealthPage } from '../features/doctor/page.js';
import { AuditPage } from '../features/history/page.js';
import { HooksPage } from '../features/hooks/page.js';
import { ImportPage } from '../features/import/page.js';
import { RolesPage } from '../features/roles/page.js';
import { UsagePage } from '../features/usage/page.js';
import { manyOf, pluralOf, shortNameOf } from '../kinds/definition.js';
import { CONFIG_KINDS, type AppliedKind, type ListedKind, type RegisteredKind } from '../kinds/index.js';
import { AppliedPage } from './applied-page.js';

/** An entry of the menu. Its title in lower case is its address. */
interface Section {
  title: string;
  /** What it takes to be offered. */
  right?: string;
  Content: () => VNode;
}

type OwnPage = Partial<Section> & Pick<Section, 'Content'>;

/** A kind that is registered needs a form of its own. Any other may do with the plain page. */
const OWN_PAGES: Record<RegisteredKind['name'], OwnPage> & Partial<Record<AppliedKind['name'], OwnPage>> = {
  Cluster: { Content: ClustersPage },
  DataStore: { Content: DataStoresPage },
  BackupStore: { Content: BackupStoresPage, title: 'Backups' },
  TenantRole: { Content: RolesPage },
  TenantClass: { Content: ClassesPage },
  Hook: { Content: HooksPage },
  ApprovalPolicy: { Content: PoliciesPage },
};

const sectionOf = (kind: ListedKind): Section => ({
  title: manyOf(shortNameOf(kind)),
  right: `list ${pluralOf(kind)}`,
  Content: () => <AppliedPage kind={kind} />,
  ...OWN_PAGES[kind.name],
});

export const SECTIONS: Section[] = [
  { title: 'Requests', Content: RequestsPage },
  ...CONFIG_KINDS.map(sectionOf),
  { title: 'Audit', right: 'list tenants', Content: AuditPage },
  { title: 'Usage', right: 'list tenants', Content: UsagePage },
  { title: 'Health', right: 'list tenants', Content: HealthPage },
  { title: 'Import', right: 'create tenants', Content: ImportPage },
];
