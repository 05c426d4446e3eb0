{{- if .Values.api.replicas }}
{{- $tls := .Values.api.tlsSecret }}
{{- $scheme := ternary "HTTP" "HTTPS" (empty $tls) }}
{{- $args := list "serve" "--listen=0.0.0.0:8080" }}
{{- if $tls }}
{{- $args = concat $args (list "--tls-cert=/etc/tenantry/key-pair/tls.crt" "--tls-key=/etc/tenantry/key-pair/tls.key") }}
{{- end }}
{{- with .Values.api.temporalUi }}{{ $args = append $args (print "--temporal-ui=" .) }}{{ end }}
{{- with .Values.api.trustedProxies }}{{ $args = append $args (print "--trusted-proxies=" (join "," .)) }}{{ end }}
{{- with .Values.api.url }}{{ $args = append $args (print "--public-url=" .) }}{{ end }}
{{- $authorities := dict }}
{{- $env := list }}
{{- $oidc := .Values.api.oidc }}
{{- if or $oidc.issuer $oidc.clientId }}
{{- $args = append $args (print "--oidc-issuer=" (required "api.oidc.issuer is needed too" $oidc.issuer)) }}
{{- $args = append $args (print "--oidc-client-id=" (required "api.oidc.clientId is needed too" $oidc.clientId)) }}
{{- with $oidc.scopes }}{{ $args = append $args (print "--oidc-scopes=" (join "," .)) }}{{ end }}
{{- with $oidc.clientSecret }}
{{- $env = append $env (dict "name" "TENANTRY_OIDC_CLIENT_SECRET" "valueFrom" (dict "secretKeyRef" (dict "name" . "key" "clientSecret"))) }}
{{- end }}
{{- with $oidc.caSecret }}
{{- $_ := set $authorities "oidc-ca" . }}
{{- $env = append $env (dict "name" "NODE_EXTRA_CA_CERTS" "value" "/etc/tenantry/oidc-ca/ca.crt") }}
{{- end }}
{{- end }}
{{- if .Values.gateway.url }}
{{- $ca := "system" }}
{{- with .Values.gateway.caSecret }}{{ $_ := set $authorities "gateway-ca" . }}{{ $ca = "/etc/tenantry/gateway-ca/ca.crt" }}{{ end }}
{{- $args = concat $args (list (print "--gateway=" .Values.gateway.url) (print "--gateway-ca=" $ca)) }}
{{- end }}
{{- $args = concat $args (.Values.api.extraArgs | default list) -}}
{{ include "tenantry.deployment" (dict "Values" .Values "Chart" .Chart "Capabilities" .Capabilities "component" "api" "args" $args "scheme" $scheme "keyPair" $tls "authorities" $authorities "env" $env) }}
---
apiVersion: v1
kind: Service
{{ include "tenantry.metadata" "api" }}
spec:
  selector:
    {{- include "tenantry.selector" "api" | nindent 4 }}
  ports:
    - name: {{ lower $scheme }}
      appProtocol: {{ lower $scheme }}
      port: {{ ternary 80 443 (empty $tls) }}
      targetPort: http
{{- end }}
