import type { Kube } from '../kube/kube.js';

export interface StepReport {
  step: string;
  tenant: string;
  durationMs: number;
  /** Set if the attempt didn't finish. */
  failure?: { type: string; message: string };
}

export interface Dependencies {
  kube: Kube;
  /** Hears of every attempt at a step, for logs and metrics. */
  onStep?: (report: StepReport) => void;
}
