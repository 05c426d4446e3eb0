export const WORKER_DEFAULTS = {
  /** Short enough to renew the shortest credential that Kubernetes issues, of ten minutes, before it expires. */
  sweepEverySeconds: 180,
  sampleEverySeconds: 300,
  stalledAfterSeconds: 180,
  maxQps: 1000,
  /** Enough to keep a worker's one thread busy while each waits for its requests. */
  maxOperations: 12,
};
