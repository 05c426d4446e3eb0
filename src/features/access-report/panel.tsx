import type { VNode } from 'preact';
import { tenantPath } from '../../console/api.js';
import { Field, QueryForm } from '../../console/query-form.js';
import { ReportTable } from '../../console/table.js';
import type { AccessReport } from './schema.js';
import { ACCESS_COLUMNS, cellsOf } from './state.js';

export function AccessForm(): VNode {
  return (
    <QueryForm<AccessReport>
      button="Show access"
      path={({ tenant, ...query }) =>
        `${tenant ? tenantPath(tenant, '/access') : 'v1/access'}?${new URLSearchParams(query)}`
      }
      show={({ items }) => <ReportTable columns={ACCESS_COLUMNS} rows={items.map(cellsOf)} />}
    >
      <Field label="Tenant" name="tenant" hint="all, for a user or group" />
      <Field label="User" name="user" />
      <Field label="Group" name="group" />
      <Field label="At (default: now)" name="at" type="datetime-local" />
    </QueryForm>
  );
}
