import type { KubeObject } from '../kube/objects.js';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';
export const RBAC_VERSION = `${RBAC_GROUP}/v1`;

export interface Subject {
  kind: string;
  name: string;
  namespace?: string;
  apiGroup?: string;
}

export interface PolicyRule {
  verbs: string[];
  apiGroups?: string[];
  resources?: string[];
  resourceNames?: string[];
  nonResourceURLs?: string[];
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

/** A Role or ClusterRole. The API server returns `rules: null` for one that has none. */
export interface Role extends KubeObject {
  rules?: PolicyRule[] | null;
  aggregationRule?: { clusterRoleSelectors?: LabelSelector[] };
}

/** A RoleBinding or ClusterRoleBinding. */
export interface Binding extends KubeObject {
  roleRef: { apiGroup?: string; kind: string; name: string };
  subjects?: Subject[];
}

/** `union` adds what is missing; `strict` also takes away what isn't wanted. */
export type Mode = 'union' | 'strict';

export type Operation = 'create' | 'update' | 'recreate' | 'none';

export interface Reconciled<T extends KubeObject> {
  /** What it would take to converge, even if the object is protected. */
  operation: Operation;
  /** The live object has opted out, whether or not it differs. Callers must not write it. */
  protected: boolean;
  /** What to write. It shares structure with the inputs, so treat it as read-only. */
  object: T;
}

/** Extras are reported in both modes, including when they stay. */
export interface BindingResult extends Reconciled<Binding> {
  missingSubjects: Subject[];
  extraSubjects: Subject[];
}

/** Extras are reported in both modes, including when they stay. Rules come one permission at a time. */
export interface RoleResult extends Reconciled<Role> {
  missingRules: PolicyRule[];
  extraRules: PolicyRule[];
  missingSelectors: LabelSelector[];
  extraSelectors: LabelSelector[];
}
