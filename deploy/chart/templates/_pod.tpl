{{/*
A cluster has one Tenantry, so names are fixed. Pods run in tenantry-system wherever the release is kept: it is a
namespace that no tenant can adopt, and whoever held the pods' namespace would hold their service accounts.
*/}}

{{/* Takes a component's name. */}}
{{- define "tenantry.selector" -}}
app.kubernetes.io/name: tenantry
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Takes a component's name. The last label keeps an object from ever counting as a tenant's. */}}
{{- define "tenantry.labels" -}}
labels:
  {{- include "tenantry.selector" . | nindent 2 }}
  tenantry.io/installation: "true"
{{- end }}

{{/* The metadata of a component's namespaced objects. Takes its name. */}}
{{- define "tenantry.metadata" -}}
metadata:
  name: tenantry-{{ . }}
  namespace: tenantry-system
  {{- include "tenantry.labels" . | nindent 2 }}
{{- end }}

{{- define "tenantry.temporalEnv" -}}
- name: TEMPORAL_ADDRESS
  value: {{ quote .address }}
- name: TEMPORAL_NAMESPACE
  value: {{ quote .namespace }}
{{- with .apiKeySecret }}
- name: TEMPORAL_API_KEY
  valueFrom:
    secretKeyRef: { name: {{ quote . }}, key: apiKey }
{{- end }}
{{- if .tls.enabled }}
- name: TEMPORAL_TLS
  value: "true"
{{- end }}
{{- if .tls.clientSecret }}
- name: TEMPORAL_TLS_CLIENT_CERT_PATH
  value: /etc/tenantry/temporal-client/tls.crt
- name: TEMPORAL_TLS_CLIENT_KEY_PATH
  value: /etc/tenantry/temporal-client/tls.key
{{- end }}
{{- if .tls.caSecret }}
- name: TEMPORAL_TLS_SERVER_CA_CERT_PATH
  value: /etc/tenantry/temporal-ca/ca.crt
{{- end }}
{{- with .tls.serverName }}
- name: TEMPORAL_TLS_SERVER_NAME
  value: {{ quote . }}
{{- end }}
{{- end }}

{{/*
A pod template. Takes "Values", "Chart", "Capabilities", "component" and "args", and optionally "keyPair", a TLS Secret
to mount at /etc/tenantry/key-pair, "authorities", Secrets whose ca.crt is mounted under /etc/tenantry by their keys,
"env", and "scheme", which makes it a server with probes.
*/}}
{{- define "tenantry.pod" -}}
{{- $pair := list "tls.crt" "tls.key" }}
{{- $secrets := dict }}
{{- with .Values.temporal.tls.clientSecret }}{{ $_ := set $secrets "temporal-client" (dict "name" . "keys" $pair) }}{{ end }}
{{- with .Values.temporal.tls.caSecret }}{{ $_ := set $secrets "temporal-ca" (dict "name" . "keys" (list "ca.crt")) }}{{ end }}
{{- range $volume, $name := .authorities }}{{ $_ := set $secrets $volume (dict "name" $name "keys" (list "ca.crt")) }}{{ end }}
{{- $backups := and (eq .component "worker") .Values.backupClaim }}
{{- with .keyPair }}{{ $_ := set $secrets "key-pair" (dict "name" . "keys" $pair) }}{{ end -}}
metadata:
  {{- include "tenantry.labels" .component | nindent 2 }}
  {{- with .Values.podAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  serviceAccountName: tenantry-{{ .component }}
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    {{- /* OpenShift assigns these from the namespace's range, and refuses a pod that asks for others. */}}
    {{- if not (.Capabilities.APIVersions.Has "security.openshift.io/v1") }}
    runAsUser: 1000
    runAsGroup: 1000
    {{- if $backups }}
    fsGroup: 1000
    {{- end }}
    {{- end }}
    {{- if $backups }}
    fsGroupChangePolicy: OnRootMismatch
    {{- end }}
    seccompProfile: { type: RuntimeDefault }
  {{- with .Values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "priorityClassName" }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
  {{- if .scheme }}
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "tenantry.selector" .component | nindent 10 }}
  {{- else }}
  restartPolicy: Never
  {{- end }}
  containers:
    - name: {{ .component }}
      image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      args: {{ toJson .args }}
      env:
        {{- include "tenantry.temporalEnv" .Values.temporal | nindent 8 }}
        {{- range concat (.env | default list) (.Values.extraEnv | default list) }}
        - {{ toJson . }}
        {{- end }}
      resources: {{ toJson (get .Values .component).resources }}
      terminationMessagePolicy: FallbackToLogsOnError
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      {{- with .scheme }}
      ports:
        - { name: http, containerPort: 8080 }
      startupProbe:
        httpGet: { path: /healthz, port: http, scheme: {{ . }} }
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 60
      livenessProbe:
        httpGet: { path: /healthz, port: http, scheme: {{ . }} }
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: { path: /readyz, port: http, scheme: {{ . }} }
        timeoutSeconds: 5
      {{- end }}
      {{- if has .component (list "api" "gateway") }}
      # Lets the Service drop the pod before it stops listening.
      lifecycle:
        preStop:
          sleep: { seconds: 5 }
      {{- end }}
      volumeMounts:
        - { name: tmp, mountPath: /tmp }
        {{- if $backups }}
        - { name: backups, mountPath: /backups }
        {{- end }}
        {{- range $volume, $_ := $secrets }}
        - { name: {{ $volume }}, mountPath: /etc/tenantry/{{ $volume }}, readOnly: true }
        {{- end }}
  volumes:
    - { name: tmp, emptyDir: {} }
    {{- with $backups }}
    - { name: backups, persistentVolumeClaim: { claimName: {{ quote . }} } }
    {{- end }}
    {{- range $volume, $secret := $secrets }}
    - name: {{ $volume }}
      secret:
        secretName: {{ quote $secret.name }}
        items:
          {{- range $secret.keys }}
          - { key: {{ . }}, path: {{ . }} }
          {{- end }}
    {{- end }}
{{- end }}

{{/* A Deployment and its disruption budget. Takes what "tenantry.pod" takes. */}}
{{- define "tenantry.deployment" -}}
apiVersion: apps/v1
kind: Deployment
{{ include "tenantry.metadata" .component }}
spec:
  replicas: {{ (get .Values .component).replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "tenantry.selector" .component | nindent 6 }}
  template:
    {{- include "tenantry.pod" . | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "tenantry.metadata" .component }}
spec:
  maxUnavailable: 1
  # No pod is ready while Temporal is down, and that mustn't hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "tenantry.selector" .component | nindent 6 }}
{{- end }}
