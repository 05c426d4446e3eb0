groups:
  - name: tenantry
    rules:
      - alert: TenantryNoWorker
        expr: absent(tenantry_worker_stalled)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No Tenantry worker reports, so no tenant is created, changed or revoked.'
          runbook: docs/reference/alerts.md#tenantrynoworker
      - alert: TenantryWorkerStalled
        expr: tenantry_worker_stalled == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Work is waiting, and the worker {{ $labels.instance }} does none.'
          runbook: docs/reference/alerts.md#tenantryworkerstalled
      - alert: TenantryTemporalUnreachable
        expr: max(tenantry_temporal_up) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No worker reaches Temporal.'
          runbook: docs/reference/alerts.md#tenantrytemporalunreachable
      - alert: TenantryWatchesDown
        expr: tenantry_watches_up == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'The worker {{ $labels.instance }} has lost a watch of Kubernetes.'
          runbook: docs/reference/alerts.md#tenantrywatchesdown
      - alert: TenantryBacklog
        expr: max(tenantry_task_queue_backlog_age_seconds) > 300
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Tasks wait for more than five minutes in Temporal.'
          runbook: docs/reference/alerts.md#tenantrybacklog
      - alert: TenantryTenantStuck
        expr: max by (tenant) (tenantry_tenant_unready_seconds) > 1800
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'The tenant {{ $labels.tenant }} has not been Ready for half an hour.'
          runbook: docs/reference/alerts.md#tenantrytenantstuck
      - alert: TenantryRenewalOverdue
        expr: max(tenantry_credentials_overdue) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'A kubeconfig is past its renewal, and will expire.'
          runbook: docs/reference/alerts.md#tenantryrenewaloverdue
      - alert: TenantryClusterUnready
        expr: max by (cluster) (tenantry_cluster_ready) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'The member cluster {{ $labels.cluster }} does not answer, or is not prepared.'
          runbook: docs/reference/alerts.md#tenantryclusterunready
      - alert: TenantryAuditBehind
        expr: time() - max by (store) (tenantry_audit_exported_timestamp_seconds) > 1800
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'The audit store {{ $labels.store }} is half an hour behind.'
          runbook: docs/reference/alerts.md#tenantryauditbehind
      - alert: TenantryUsageNotRecorded
        expr: time() - max(tenantry_usage_sampled_timestamp_seconds) > 1800
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'No usage has been recorded for half an hour.'
          runbook: docs/reference/alerts.md#tenantryusagenotrecorded
      - alert: TenantryQuotaNearlyUsed
        expr: max by (tenant, cluster, resource) (tenantry_quota_used / (tenantry_quota_hard > 0)) >= 0.9
        for: 1h
        labels: { severity: info }
        annotations:
          summary: 'The tenant {{ $labels.tenant }} uses 90% of its {{ $labels.resource }} on {{ $labels.cluster }}.'
          runbook: docs/reference/alerts.md#tenantryquotanearlyused
