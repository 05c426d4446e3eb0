{{- if and (ne .Release.Namespace "tenantry-system") (not (lookup "v1" "Namespace" "" "tenantry-system")) }}
apiVersion: v1
kind: Namespace
metadata:
  name: tenantry-system
  annotations:
    # It holds the tenants' inventories and kubeconfigs.
    helm.sh/resource-policy: keep
{{- end }}
