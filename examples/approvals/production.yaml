# A production tenant's data is destroyed only once a platform lead agrees. Its members may ask for a role for a time.
apiVersion: tenantry.io/v1alpha1
kind: ApprovalPolicy
metadata:
  name: production
spec:
  selector:
    matchLabels: { env: prod }
  approvers:
    - { kind: Group, name: platform-leads }
  actions: [delete, access]
  maxDuration: 8h
