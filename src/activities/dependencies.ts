import type { Kube } from '../kube/kube.js';
import type { Members } from '../kube/members.js';

export interface StepReport {
  step: string;
  tenant: string;
  cluster?: string;
  durationMs: number;
  /** Set if the attempt didn't finish. */
  failure?: { type: string; message: string };
}

export interface Dependencies {
  kube: Kube;
  members?: Members;
  /** Hears of every attempt at a step, for logs and metrics. */
  onStep?: (report: StepReport) => void;
}
