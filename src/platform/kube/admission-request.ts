/** The parts of a request to a webhook that we read. */
export interface AdmissionRequest {
  uid: string;
  namespace?: string;
  operation: string;
  resource: { group: string; resource: string };
  userInfo?: { username?: string };
  dryRun?: boolean;
  object?: { spec?: unknown; metadata?: { annotations?: Record<string, string> } } | null;
  oldObject?: AdmissionRequest['object'];
}
