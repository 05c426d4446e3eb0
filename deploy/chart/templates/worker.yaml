{{- $args := concat (list "worker" "--listen=0.0.0.0:8080") (.Values.worker.extraArgs | default list) -}}
{{ include "tenantry.deployment" (dict "Values" .Values "Chart" .Chart "component" "worker" "args" $args "scheme" "HTTP") }}
