import type { AccessRow } from './schema.js';

export const ACCESS_COLUMNS = ['TENANT', 'SUBJECT', 'ROLE', 'WHERE', 'WHY'];

export function cellsOf({
  tenant,
  subject,
  role,
  namespaces,
  cluster,
  source,
  expiresAt,
  ownBinding,
  notInSpec,
  suspended,
  ending,
}: AccessRow): string[] {
  const why = [
    source,
    ownBinding && "a member's own",
    notInSpec && 'not in the spec',
    expiresAt && `until ${expiresAt}`,
    suspended && 'read-only while suspended',
    ending && 'being revoked',
  ];
  const where = (namespaces?.join(', ') ?? 'all namespaces') + (cluster ? ` on ${cluster}` : '');
  return [tenant, subject, role, where, why.filter(Boolean).join(', ')];
}
