{{- $credentials := .Values.credentials }}
{{- $args := list "install" (print "--issuer=" $credentials.issuer) (print "--lifetime=" $credentials.lifetime) }}
{{- $args = append $args (print "--allow-from=" (join "," .Values.network.allowFrom)) }}
{{- $args = append $args (print "--webhook=" (ternary (.Values.webhook.url | default "https://tenantry-webhook.tenantry-system.svc") "none" .Values.webhook.enabled)) }}
{{- $args = append $args (print "--deletion-brake=" .Values.deletionBrake) }}
{{- with .Values.auditStore }}{{ $args = append $args (print "--audit-store=" .) }}{{ end }}
{{- with $credentials.server }}{{ $args = append $args (print "--server=" .) }}{{ end }}
{{- if $credentials.clientCASecret }}
{{- $args = concat $args (list "--client-ca-cert=/etc/tenantry/key-pair/tls.crt" "--client-ca-key=/etc/tenantry/key-pair/tls.key") }}
{{- end }}
{{- $pod := include "tenantry.pod" (dict "Values" .Values "Chart" .Chart "Capabilities" .Capabilities "component" "install" "args" $args "keyPair" $credentials.clientCASecret) -}}
# Not a hook. One that ran before the release would lack its service account, and one that ran after it would deadlock
# with --wait, since no worker is ready until this is done.
apiVersion: batch/v1
kind: Job
metadata:
  # A Job can't be changed, so each revision gets its own. The hash is for tools that always render revision 1.
  name: tenantry-install-{{ .Release.Revision }}-{{ sha256sum $pod | trunc 8 }}
  namespace: tenantry-system
  {{- include "tenantry.labels" "install" | nindent 2 }}
spec:
  backoffLimit: 10
  template:
    {{- $pod | nindent 4 }}
