{{- $args := list "worker" "--listen=0.0.0.0:8080" }}
{{- if .Values.webhook.enabled }}{{ $args = append $args "--webhook-listen=0.0.0.0:9443" }}{{ end }}
{{- if not .Values.usage }}{{ $args = append $args "--no-usage" }}{{ end }}
{{- $env := list }}
{{- with .Values.monitoring.otlpEndpoint }}{{ $env = list (dict "name" "OTEL_EXPORTER_OTLP_ENDPOINT" "value" .) }}{{ end }}
{{- $args = concat $args (.Values.worker.extraArgs | default list) -}}
{{ include "tenantry.deployment" (dict "Values" .Values "Chart" .Chart "Capabilities" .Capabilities "component" "worker" "args" $args "scheme" "HTTP" "env" $env) }}
{{- if .Values.webhook.enabled }}
---
apiVersion: v1
kind: Service
metadata:
  name: tenantry-webhook
  namespace: tenantry-system
  {{- include "tenantry.labels" "worker" | nindent 2 }}
spec:
  selector:
    {{- include "tenantry.selector" "worker" | nindent 4 }}
  # A worker isn't ready while Temporal is down, but it can still move budget.
  publishNotReadyAddresses: true
  ports:
    - { name: https, port: 443, targetPort: 9443 }
{{- end }}
