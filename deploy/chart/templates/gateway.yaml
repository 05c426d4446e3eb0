{{- if .Values.gateway.tlsSecret }}
{{- $args := list "gateway" "--listen=0.0.0.0:8080" "--tls-cert=/etc/tenantry/key-pair/tls.crt" "--tls-key=/etc/tenantry/key-pair/tls.key" }}
{{- $args = concat $args (.Values.gateway.extraArgs | default list) -}}
{{ include "tenantry.deployment" (dict "Values" .Values "Chart" .Chart "Capabilities" .Capabilities "component" "gateway" "args" $args "scheme" "HTTPS" "keyPair" .Values.gateway.tlsSecret) }}
---
apiVersion: v1
kind: Service
{{ include "tenantry.metadata" "gateway" }}
spec:
  type: {{ .Values.gateway.serviceType }}
  selector:
    {{- include "tenantry.selector" "gateway" | nindent 4 }}
  ports:
    - { name: https, appProtocol: https, port: 443, targetPort: http }
{{- else if .Values.gateway.url }}
{{- fail "gateway.url needs gateway.tlsSecret, which turns the gateway on" }}
{{- end }}
