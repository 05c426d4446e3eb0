apiVersion: v2
name: tenantry
description: Safe homes for tenants on Kubernetes, with each tenant's life as a durable Temporal workflow
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.32.0-0'
keywords: [multi-tenancy, temporal, rbac, namespaces]
