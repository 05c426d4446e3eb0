/** What a hook is told of a tenant. */
export interface HookTenant {
  name: string;
  /** That of the Tenant when the hook was first called. It stays the same through a restore. */
  uid: string;
  labels: Record<string, string>;
  /** Without Tenantry's own, and without kubectl's copy of the manifest. */
  annotations: Record<string, string>;
  /** Those that it holds, on all its clusters. */
  namespaces: string[];
}

/** The body of an HTTP hook's request, and the argument of a hook's workflow. */
export interface HookCall {
  type: 'tenant.apply' | 'tenant.remove';
  tenant: HookTenant;
  /** By hook: the outputs of those in `after`, and for a removal its own too. */
  outputs: Record<string, Record<string, string>>;
  /** Higher with each new call to this hook for this tenant, and the same on a retry. Ignore a call with a lower one than you have seen. */
  sequence: number;
}

/** What an HTTP hook may answer with. A map that is left out stays as it was, and an empty one is removed. */
export interface HookAnswer {
  outputs?: Record<string, string>;
  secretOutputs?: Record<string, string>;
}

/** What a hook's workflow may return. Temporal stores it, so it holds references to secrets and never a secret. */
export type HookWorkflowResult = Pick<HookAnswer, 'outputs'>;

export const HOOK_EVENTS = [
  'Ready',
  'Suspended',
  'Failed',
  'Expiring',
  'Held',
  'Deleted',
  'ApprovalNeeded',
  'Approved',
  'Denied',
] as const;
export type HookEventName = (typeof HOOK_EVENTS)[number];

/** The CloudEvent that a Hook with `events` gets. */
export interface HookEvent {
  specversion: '1.0';
  /** The same if it is sent twice. */
  id: string;
  source: string;
  type: `io.tenantry.tenant.${HookEventName}`;
  /** The tenant's name. */
  subject: string;
  time: string;
  datacontenttype: 'application/json';
  data: {
    event: HookEventName;
    tenant: Pick<HookTenant, 'name' | 'uid'>;
    message: string;
    /** For an approval's events: the ApprovalRequest's name. */
    request?: string;
  };
}
