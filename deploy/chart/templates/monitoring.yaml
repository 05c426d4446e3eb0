{{- define "tenantry.monitoring" -}}
{{ include "tenantry.metadata" "monitoring" }}
  {{- range $key, $value := . }}
    {{ quote $key }}: {{ quote $value }}
  {{- end }}
{{- end }}
{{- if .Values.monitoring.serviceMonitor }}
---
apiVersion: v1
kind: Service
{{ include "tenantry.metadata" "metrics" }}
spec:
  clusterIP: None
  selector:
    {{- include "tenantry.selector" "worker" | nindent 4 }}
  # A worker that isn't ready is the one to look at.
  publishNotReadyAddresses: true
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "tenantry.monitoring" .Values.monitoring.labels }}
spec:
  selector:
    matchLabels:
      {{- include "tenantry.selector" "metrics" | nindent 6 }}
  endpoints:
    - port: http
      # "cluster" names a tenant's cluster here, also where Prometheus has a label of its own by that name.
      honorLabels: true
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "tenantry.monitoring" .Values.monitoring.labels }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "tenantry.monitoring" (merge (dict) .Values.monitoring.labels (dict "grafana_dashboard" "1")) }}
data:
  tenantry.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
