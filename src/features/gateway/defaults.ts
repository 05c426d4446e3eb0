/** For each caller, on each replica. */
export const GATEWAY_DEFAULTS = { maxRequests: 200, maxWatches: 2000 };

/** Below this the gateway serves the one route of the HTTP API that Kubernetes can't answer: a tenant's history. */
export const API_PREFIX = '/tenantry';
