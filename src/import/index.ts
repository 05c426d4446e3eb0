import { capsuleTenant } from './capsule.js';
import { Invalid, type Document, type Translator } from './document.js';
import { KAMAJI_PLANE, KAMAJI_STORE, kamajiPlane, kamajiStore } from './kamaji.js';
import {
  KubeSphere,
  roleBase,
  workspace,
  workspaceRole,
  workspaceRoleBinding,
  workspaceTemplate,
} from './kubesphere.js';
import { KUBEZOO_TENANT, kubezooTenant } from './kubezoo.js';
import { verrazzanoProject } from './verrazzano.js';

/** By GROUP/KIND: the versions that are known, and what translates them. */
const TRANSLATORS = new Map<string, [versions: string[], Translator]>([
  [KUBEZOO_TENANT, [['v1alpha1'], kubezooTenant]],
  ['clusters.verrazzano.io/VerrazzanoProject', [['v1alpha1'], verrazzanoProject]],
  [KubeSphere.workspace, [['v1alpha1', 'v1beta1'], workspace]],
  [KubeSphere.template, [['v1alpha2', 'v1beta1'], workspaceTemplate]],
  [KubeSphere.role, [['v1alpha2', 'v1beta1'], workspaceRole]],
  [KubeSphere.base, [['v1alpha2'], roleBase]],
  [KubeSphere.binding, [['v1alpha2', 'v1beta1'], workspaceRoleBinding]],
  [KAMAJI_PLANE, [['v1alpha1'], kamajiPlane]],
  [KAMAJI_STORE, [['v1alpha1'], kamajiStore]],
  ['capsule.clastix.io/Tenant', [['v1alpha1', 'v1beta1', 'v1beta2'], capsuleTenant]],
]);

/** Kinds that become nothing by themselves, but that a translation draws on. */
export const SUPPORTING = ['Namespace', 'rbac.authorization.k8s.io/ClusterRole', 'capsule.clastix.io/TenantOwner'];

export const isImportable = (type: string): boolean => TRANSLATORS.has(type);

/** Gives each document of another product's kind its manifests and remarks. */
export function translate(input: Document[]): void {
  for (const document of input) {
    const [versions = [], translator] = TRANSLATORS.get(document.type) ?? [];
    try {
      if (translator && !versions.some((version) => document.head.apiVersion.endsWith(`/${version}`)))
        document.refuse(['apiVersion'], `is not a version that can be read: ${versions.join(', ')}`);
      translator?.(document, input);
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
    }
  }
}
