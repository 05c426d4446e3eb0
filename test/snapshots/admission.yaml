everyCluster:
  ValidatingAdmissionPolicy/access-ended.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: access-ended.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/access-ended
              operator: Exists
        resourceRules:
          - apiGroups:
              - "*"
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
              - CONNECT
            resources:
              - "*/*"
            scope: Namespaced
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - namespaces
      validations:
        - expression: variables.exempt
          message: members' access to this namespace has ended
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/allowed-gateways.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-gateways.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - gateway.networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - gateways
              - listenersets
      validations:
        - expression: size(variables.ingressHosts) == 0
          message: this host is not allowed; the namespace's annotation tenantry.io/allowed-ingress-hosts lists what is
          messageExpression: "'the host \"' + string(variables.ingressHosts[0]) + '\" is not allowed in this tenant; allowed ingressHosts: ' + (size(variables.ingressHostsAllowed) == 0 ? 'none' : variables.ingressHostsAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].orValue('').split(',').filter(e, e != '')
          name: ingressHostsAllowed
        - expression: variables.ingressHostsAllowed.map(e, e)
          name: ingressHostsEntries
        - expression: "oldObject == null ? [] : oldObject.spec.?listeners.orValue([]).filter(l, !(l.protocol in ['TCP', 'UDP'])).map(l, string(l.?hostname.orValue('(any)')))"
          name: ingressHostsBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].hasValue() ? [] : (object.spec.?listeners.orValue([]).filter(l, !(l.protocol in ['TCP', 'UDP'])).map(l, string(l.?hostname.orValue('(any)')))).filter(v, !(v in variables.ingressHostsBefore) && ![v].exists(v, variables.ingressHostsEntries.exists(e, v == e || (e.startsWith('*.') && v.endsWith(e.substring(1))))))"
          name: ingressHosts
  ValidatingAdmissionPolicy/allowed-ingresses.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-ingresses.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - ingresses
      validations:
        - expression: size(variables.ingressClasses) == 0
          message: this ingress class is not allowed; the namespace's annotation tenantry.io/allowed-ingress-classes lists what is
          messageExpression: "'the ingress class \"' + string(variables.ingressClasses[0]) + '\" is not allowed in this tenant; allowed ingressClasses: ' + (size(variables.ingressClassesAllowed) == 0 ? 'none' : variables.ingressClassesAllowed.join(', '))"
          reason: Forbidden
        - expression: size(variables.ingressHosts) == 0
          message: this host is not allowed; the namespace's annotation tenantry.io/allowed-ingress-hosts lists what is
          messageExpression: "'the host \"' + string(variables.ingressHosts[0]) + '\" is not allowed in this tenant; allowed ingressHosts: ' + (size(variables.ingressHostsAllowed) == 0 ? 'none' : variables.ingressHostsAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-classes'].orValue('').split(',').filter(e, e != '')
          name: ingressClassesAllowed
        - expression: variables.ingressClassesAllowed.map(e, e)
          name: ingressClassesEntries
        - expression: "oldObject == null ? [] : [(oldObject.spec.?ingressClassName.hasValue() ? [string(oldObject.spec.?ingressClassName.value())] : []) + (oldObject.metadata.?annotations[?'kubernetes.io/ingress.class'].hasValue() ? [string(oldObject.metadata.?annotations[?'kubernetes.io/ingress.class'].value())] : [])].map(l, size(l) == 0 ? ['(none)'] : l)[0]"
          name: ingressClassesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-classes'].hasValue() ? [] : ([(object.spec.?ingressClassName.hasValue() ? [string(object.spec.?ingressClassName.value())] : []) + (object.metadata.?annotations[?'kubernetes.io/ingress.class'].hasValue() ? [string(object.metadata.?annotations[?'kubernetes.io/ingress.class'].value())] : [])].map(l, size(l) == 0 ? ['(none)'] : l)[0]).filter(v, !(v in variables.ingressClassesBefore) && ![v].exists(v, variables.ingressClassesEntries.exists(e, v == e)))"
          name: ingressClasses
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].orValue('').split(',').filter(e, e != '')
          name: ingressHostsAllowed
        - expression: variables.ingressHostsAllowed.map(e, e)
          name: ingressHostsEntries
        - expression: "oldObject == null ? [] : oldObject.spec.?rules.orValue([]).map(r, string(r.?host.orValue('(any)'))) + (has(oldObject.spec.defaultBackend) ? ['(any)'] : []) + oldObject.spec.?tls.orValue([]).map(t, t.?hosts.orValue([]).map(h, string(h)).join(',')).join(',').split(',').filter(h, h != '')"
          name: ingressHostsBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].hasValue() ? [] : (object.spec.?rules.orValue([]).map(r, string(r.?host.orValue('(any)'))) + (has(object.spec.defaultBackend) ? ['(any)'] : []) + object.spec.?tls.orValue([]).map(t, t.?hosts.orValue([]).map(h, string(h)).join(',')).join(',').split(',').filter(h, h != '')).filter(v, !(v in variables.ingressHostsBefore) && ![v].exists(v, variables.ingressHostsEntries.exists(e, v == e || (e.startsWith('*.') && v.endsWith(e.substring(1))))))"
          name: ingressHosts
  ValidatingAdmissionPolicy/allowed-pods.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-pods.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - pods
              - pods/ephemeralcontainers
      validations:
        - expression: size(variables.registries) == 0
          message: this image is not allowed; the namespace's annotation tenantry.io/allowed-registries lists what is
          messageExpression: "'the image \"' + string(variables.registries[0]) + '\" is not allowed in this tenant; allowed registries: ' + (size(variables.registriesAllowed) == 0 ? 'none' : variables.registriesAllowed.join(', '))"
          reason: Forbidden
        - expression: size(variables.priorityClasses) == 0
          message: this priority class is not allowed; the namespace's annotation tenantry.io/allowed-priority-classes lists what is
          messageExpression: "'the priority class \"' + string(variables.priorityClasses[0]) + '\" is not allowed in this tenant; allowed priorityClasses: ' + (size(variables.priorityClassesAllowed) == 0 ? 'none' : variables.priorityClassesAllowed.join(', '))"
          reason: Forbidden
        - expression: size(variables.storageClasses) == 0
          message: this storage class is not allowed; the namespace's annotation tenantry.io/allowed-storage-classes lists what is
          messageExpression: "'the storage class \"' + string(variables.storageClasses[0]) + '\" is not allowed in this tenant; allowed storageClasses: ' + (size(variables.storageClassesAllowed) == 0 ? 'none' : variables.storageClassesAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-registries'].orValue('').split(',').filter(e, e != '')
          name: registriesAllowed
        - expression: "variables.registriesAllowed.map(e, [string(e).lowerAscii()].map(n, [n.split('/')[0]].map(h, (h.matches('^((index|registry-1)[.]docker[.]io|docker[.]io|registry[.]hub[.]docker[.]com)(:443)?$') ? 'docker.io' : h.endsWith(':443') ? h.substring(0, size(h) - 4) : h) + n.substring(size(h)))[0])[0])"
          name: registriesEntries
        - expression: "oldObject == null ? [] : oldObject.spec.?containers.orValue([]).map(c, string(c.?image.orValue(''))) + oldObject.spec.?initContainers.orValue([]).map(c, string(c.?image.orValue(''))) + oldObject.spec.?ephemeralContainers.orValue([]).map(c, string(c.?image.orValue(''))) + oldObject.spec.?volumes.orValue([]).filter(c, has(c.image)).map(c, string(c.image.?reference.orValue('')))"
          name: registriesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-registries'].hasValue() ? [] : (object.spec.?containers.orValue([]).map(c, string(c.?image.orValue(''))) + object.spec.?initContainers.orValue([]).map(c, string(c.?image.orValue(''))) + object.spec.?ephemeralContainers.orValue([]).map(c, string(c.?image.orValue(''))) + object.spec.?volumes.orValue([]).filter(c, has(c.image)).map(c, string(c.image.?reference.orValue('')))).filter(v, !(v in variables.registriesBefore) && ![v.startsWith('sha256:') ? '' : [[string(v.matches('^(localhost|[^/]*[.:A-Z][^/]*)/') ? v : 'docker.io/' + v).lowerAscii()].map(n, [n.split('/')[0]].map(h, (h.matches('^((index|registry-1)[.]docker[.]io|docker[.]io|registry[.]hub[.]docker[.]com)(:443)?$') ? 'docker.io' : h.endsWith(':443') ? h.substring(0, size(h) - 4) : h) + n.substring(size(h)))[0])[0]].map(f, (f.matches('^docker[.]io/[^/]*$') ? 'docker.io/library/' + f.substring(10) : f))[0]].exists(v, variables.registriesEntries.exists(e, v.startsWith(e + '/') || (e.contains('/') && [(e.matches('^docker[.]io/[^/]*$') ? 'docker.io/library/' + e.substring(10) : e)].exists(r, v == r || v.startsWith(r + ':') || v.startsWith(r + '@'))))))"
          name: registries
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-priority-classes'].orValue('').split(',').filter(e, e != '')
          name: priorityClassesAllowed
        - expression: variables.priorityClassesAllowed.map(e, e)
          name: priorityClassesEntries
        - expression: "oldObject == null ? [] : (oldObject.spec.?priorityClassName.hasValue() ? [string(oldObject.spec.?priorityClassName.value())] : [])"
          name: priorityClassesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-priority-classes'].hasValue() ? [] : ((object.spec.?priorityClassName.hasValue() ? [string(object.spec.?priorityClassName.value())] : [])).filter(v, !(v in variables.priorityClassesBefore) && ![v].exists(v, variables.priorityClassesEntries.exists(e, v == e)))"
          name: priorityClasses
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-storage-classes'].orValue('').split(',').filter(e, e != '')
          name: storageClassesAllowed
        - expression: variables.storageClassesAllowed.map(e, e)
          name: storageClassesEntries
        - expression: "oldObject == null ? [] : oldObject.spec.?volumes.orValue([]).map(c, c.?ephemeral.?volumeClaimTemplate.?spec.?storageClassName).filter(c, c.hasValue()).map(c, string(c.value()))"
          name: storageClassesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-storage-classes'].hasValue() ? [] : (object.spec.?volumes.orValue([]).map(c, c.?ephemeral.?volumeClaimTemplate.?spec.?storageClassName).filter(c, c.hasValue()).map(c, string(c.value()))).filter(v, !(v in variables.storageClassesBefore) && ![v].exists(v, variables.storageClassesEntries.exists(e, v == e)))"
          name: storageClasses
  ValidatingAdmissionPolicy/allowed-routes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-routes.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - gateway.networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - httproutes
              - grpcroutes
              - tlsroutes
      validations:
        - expression: size(variables.ingressHosts) == 0
          message: this host is not allowed; the namespace's annotation tenantry.io/allowed-ingress-hosts lists what is
          messageExpression: "'the host \"' + string(variables.ingressHosts[0]) + '\" is not allowed in this tenant; allowed ingressHosts: ' + (size(variables.ingressHostsAllowed) == 0 ? 'none' : variables.ingressHostsAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].orValue('').split(',').filter(e, e != '')
          name: ingressHostsAllowed
        - expression: variables.ingressHostsAllowed.map(e, e)
          name: ingressHostsEntries
        - expression: "oldObject == null ? [] : [oldObject.spec.?hostnames.orValue([]).map(h, string(h))].map(l, size(l) == 0 ? ['(any)'] : l)[0]"
          name: ingressHostsBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-ingress-hosts'].hasValue() ? [] : ([object.spec.?hostnames.orValue([]).map(h, string(h))].map(l, size(l) == 0 ? ['(any)'] : l)[0]).filter(v, !(v in variables.ingressHostsBefore) && ![v].exists(v, variables.ingressHostsEntries.exists(e, v == e || (e.startsWith('*.') && v.endsWith(e.substring(1))))))"
          name: ingressHosts
  ValidatingAdmissionPolicy/allowed-services.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-services.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - services
      validations:
        - expression: size(variables.serviceTypes) == 0
          message: this service type is not allowed; the namespace's annotation tenantry.io/allowed-service-types lists what is
          messageExpression: "'the service type \"' + string(variables.serviceTypes[0]) + '\" is not allowed in this tenant; allowed serviceTypes: ' + (size(variables.serviceTypesAllowed) == 0 ? 'none' : variables.serviceTypesAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-service-types'].orValue('').split(',').filter(e, e != '')
          name: serviceTypesAllowed
        - expression: variables.serviceTypesAllowed.map(e, e)
          name: serviceTypesEntries
        - expression: "oldObject == null ? [] : (oldObject.spec.?type.hasValue() ? [string(oldObject.spec.?type.value())] : [])"
          name: serviceTypesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-service-types'].hasValue() ? [] : ((object.spec.?type.hasValue() ? [string(object.spec.?type.value())] : [])).filter(v, !(v in variables.serviceTypesBefore) && ![v].exists(v, variables.serviceTypesEntries.exists(e, v == e)))"
          name: serviceTypes
  ValidatingAdmissionPolicy/allowed-volumes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-volumes.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/allow-lists
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - persistentvolumeclaims
      validations:
        - expression: size(variables.storageClasses) == 0
          message: this storage class is not allowed; the namespace's annotation tenantry.io/allowed-storage-classes lists what is
          messageExpression: "'the storage class \"' + string(variables.storageClasses[0]) + '\" is not allowed in this tenant; allowed storageClasses: ' + (size(variables.storageClassesAllowed) == 0 ? 'none' : variables.storageClassesAllowed.join(', '))"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-storage-classes'].orValue('').split(',').filter(e, e != '')
          name: storageClassesAllowed
        - expression: variables.storageClassesAllowed.map(e, e)
          name: storageClassesEntries
        - expression: "oldObject == null ? [] : [(oldObject.spec.?storageClassName.hasValue() ? [string(oldObject.spec.?storageClassName.value())] : []) + (oldObject.metadata.?annotations[?'volume.beta.kubernetes.io/storage-class'].hasValue() ? [string(oldObject.metadata.?annotations[?'volume.beta.kubernetes.io/storage-class'].value())] : [])].map(l, size(l) == 0 ? ['(none)'] : l)[0]"
          name: storageClassesBefore
        - expression: "!namespaceObject.metadata.?annotations[?'tenantry.io/allowed-storage-classes'].hasValue() ? [] : ([(object.spec.?storageClassName.hasValue() ? [string(object.spec.?storageClassName.value())] : []) + (object.metadata.?annotations[?'volume.beta.kubernetes.io/storage-class'].hasValue() ? [string(object.metadata.?annotations[?'volume.beta.kubernetes.io/storage-class'].value())] : [])].map(l, size(l) == 0 ? ['(none)'] : l)[0]).filter(v, !(v in variables.storageClassesBefore) && ![v].exists(v, variables.storageClassesEntries.exists(e, v == e)))"
          name: storageClasses
  ValidatingAdmissionPolicy/amounts.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: amounts.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.spec != oldObject.spec
          name: spec-changed
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - pods
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - pods/resize
              - persistentvolumeclaims
      validations:
        - expression: "[dyn(object).spec.?resources.?requests.orValue({}), dyn(object).spec.?resources.?limits.orValue({})].all(m, m.all(k, size(string(m[k])) < 1000 && !string(m[k]).matches('[eE][+]?0*[1-9][0-9]{3}'))) && dyn(object).spec.?containers.orValue([]).all(c, [c.?resources.?requests.orValue({}), c.?resources.?limits.orValue({})].all(m, m.all(k, size(string(m[k])) < 1000 && !string(m[k]).matches('[eE][+]?0*[1-9][0-9]{3}')))) && dyn(object).spec.?initContainers.orValue([]).all(c, [c.?resources.?requests.orValue({}), c.?resources.?limits.orValue({})].all(m, m.all(k, size(string(m[k])) < 1000 && !string(m[k]).matches('[eE][+]?0*[1-9][0-9]{3}'))))"
          message: an amount of a thousand digits or more is too large for a quota to count
  ValidatingAdmissionPolicy/approval-claims.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-claims.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - UPDATE
              - DELETE
            resources:
              - namespaceclaims
      validations:
        - expression: "!variables.isApprover || object != null || has(oldObject.metadata.deletionTimestamp) || oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username"
          message: "you are an approver here, so you must be named as the one who asks, and another must approve: use Tenantry's CLI or API, or set the annotation tenantry.io/requested-by to your user name first"
          reason: Forbidden
        - expression: "!variables.isApprover || object == null || !(oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username) || object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username || variables.isWorker"
          message: you may not take your name out of tenantry.io/requested-by
          reason: Forbidden
        - expression: "!variables.isApprover || object == null || !((object.?spec.?ttl.hasValue() && (!oldObject.?spec.?ttl.hasValue() || string(object.spec.ttl).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum() < string(oldObject.spec.ttl).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum())) || (size(object.metadata.?ownerReferences.orValue([])) > 0 && object.metadata.?ownerReferences.orValue([]) != oldObject.metadata.?ownerReferences.orValue([])))"
          message: you are an approver here, so you may not have it deleted by an expiry or an owner, which would hide who asked; delete it yourself, or ask somebody else
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/approvers'].orValue('').split('\n').exists(s, (s == 'User ' + request.userInfo.username || (s.startsWith('Group ') && s.substring(6) in request.userInfo.?groups.orValue([]))))
          name: isApprover
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).subresource('status').check('update').allowed()
          name: isWorker
  ValidatingAdmissionPolicy/claim-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claim-authority.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - namespaceclaims
      validations:
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["now"]) || authorizer.group('tenantry.io').resource('tenants').name(request.namespace.replace('tenantry-claims-', '', 1)).check('delete').allowed()
          message: tenantry.io/deletion=now takes the right to delete the tenant
          reason: Forbidden
        - expression: oldObject == null || !((object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["confirm"]) || (object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == 'restore')) || variables.mayDelete
          message: confirming a deletion takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["restore"]) || variables.mayCreate
          message: restoring a namespace takes the right to create claims
          reason: Forbidden
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/request'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/request'].orValue('') && object.metadata.?annotations[?'tenantry.io/request'].orValue('').startsWith('delete/')) || variables.mayDelete
          message: a request to delete in tenantry.io/request takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(object.?spec.?ttl.hasValue() && (!oldObject.?spec.?ttl.hasValue() || string(object.spec.ttl).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum() < string(oldObject.spec.ttl).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum())) || variables.mayDelete"
          message: setting spec.ttl, or shortening it, takes the right to delete it
          reason: Forbidden
        - expression: object.metadata.?ownerReferences.orValue([]).all(o, oldObject != null && o in oldObject.metadata.?ownerReferences.orValue([])) || variables.isWorker || variables.mayDelete
          message: giving it an owner, with which Kubernetes would delete it, takes the right to delete it
          reason: Forbidden
      variables:
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('delete').allowed()
          name: mayDelete
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('create').allowed()
          name: mayCreate
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).subresource('status').check('update').allowed()
          name: isWorker
  ValidatingAdmissionPolicy/claim-deletion.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claim-deletion.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - DELETE
            resources:
              - namespaceclaims
      validations:
        - expression: request.?options.?propagationPolicy.orValue('') != 'Orphan' && !request.?options.?orphanDependents.orValue(false)
          message: orphaning would not keep its namespace; an administrator can keep it by listing it in the Tenant
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/protected'].orValue('') == '' || has(namespaceObject.metadata.deletionTimestamp) || !('tenantry.io/tenant' in oldObject.metadata.?finalizers.orValue([]))
          message: the tenant is protected, and so are the namespaces that it has claimed
  ValidatingAdmissionPolicy/claims.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claims.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - namespaceclaims
      validations:
        - expression: object.metadata.?annotations[?'tenantry.io/actor'].orValue('') in ['', request.userInfo.username] || (oldObject != null && object.metadata.?annotations[?'tenantry.io/actor'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/actor'].orValue('') && object.metadata.?annotations[?'tenantry.io/request'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/request'].orValue(''))
          message: tenantry.io/actor must be your own user name; remove it and tenantry.io/request from the manifest
          reason: Forbidden
        - expression: (oldObject != null && object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('')) || (object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') in ['', request.userInfo.username] && (oldObject == null || !has(oldObject.metadata.deletionTimestamp)))
          message: tenantry.io/requested-by must be your own user name, and can't be changed after the deletion
          reason: Forbidden
        - expression: oldObject != null || request.namespace.startsWith('tenantry-claims-')
          message: a tenant's claims belong in the namespace tenantry-claims-TENANT
        - expression: oldObject != null || !request.namespace.startsWith('tenantry-claims-') || object.metadata.name.startsWith(request.namespace.substring(16) + '-')
          message: a claim's name is that of the namespace, and must begin with the tenant's name and a dash
          messageExpression: "'the name of a claim is that of its namespace, and must begin with \"' + request.namespace.substring(16) + '-' + '\"'"
        - expression: oldObject == null || !('tenantry.io/tenant' in oldObject.metadata.?finalizers.orValue([])) || 'tenantry.io/tenant' in object.metadata.?finalizers.orValue([]) || variables.exempt
          message: the finalizer tenantry.io/tenant is released once the namespace is gone
          reason: Forbidden
        - expression: object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == '' || (oldObject != null && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('')) || (oldObject != null && has(oldObject.metadata.deletionTimestamp) && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["confirm","now","restore"])
          message: "tenantry.io/deletion is for a claim that is being deleted, and is one of: confirm, now, restore"
        - expression: object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == '' || (oldObject != null && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('')) || object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != 'restore' || oldObject == null || !(oldObject.?status.?phase.orValue('') == 'Deleting')
          message: "it is too late to restore this claim: its deletion is final"
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/external-ips.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: external-ips.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: has(object.spec.externalIPs)
          name: has-some
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - services
      validations:
        - expression: variables.tenant == '' || size(variables.refused) == 0
          message: this external IP is not allowed in this tenant
          messageExpression: "'the external IP \"' + string(variables.refused[0]) + '\" is not allowed in this tenant; an administrator can list it in spec.allowed.externalIPs'"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/owner'].orValue('')
          name: tenant
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/allowed-external-ips'].orValue('').split(',')
          name: allowed
        - expression: "object.spec.externalIPs.filter(v, !(oldObject != null && v in oldObject.spec.?externalIPs.orValue([])) && !variables.allowed.exists(e, e.contains('/') ? isCIDR(e) && isIP(v) && cidr(e).containsIP(v) : e == v))"
          name: refused
  ValidatingAdmissionPolicy/isolation.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: isolation.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.spec != oldObject.spec
          name: spec-changed
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - networkpolicies
      validations:
        - expression: variables.tenant == '' || (!('Ingress' in variables.closed) || object.spec.?ingress.orValue([]).all(r, size(r.?from.orValue([])) > 0 && r.from.all(p, !has(p.ipBlock) && (!has(p.namespaceSelector) || p.namespaceSelector.?matchLabels[?'tenantry.io/tenant'].orValue('') == variables.tenant || p.namespaceSelector.?matchExpressions.orValue([]).exists(x, x.key == 'tenantry.io/tenant' && x.operator == 'In' && x.values.all(v, v == variables.tenant)) || p.namespaceSelector.?matchLabels[?'kubernetes.io/metadata.name'].orValue('') == request.namespace || p.namespaceSelector.?matchExpressions.orValue([]).exists(x, x.key == 'kubernetes.io/metadata.name' && x.operator == 'In' && x.values.all(v, v == request.namespace)))))) || variables.exempt
          message: "this would open the tenant's isolation: each ingress rule needs \"from\" with only podSelectors, or namespaceSelectors that name the policy's own namespace or match the label tenantry.io/tenant to the tenant's name; an administrator can add the policy to the Tenant, or set spec.network.membersMayOpen"
          reason: Forbidden
        - expression: variables.tenant == '' || (!('Egress' in variables.closed) || object.spec.?egress.orValue([]).all(r, size(r.?to.orValue([])) > 0 && r.to.all(p, !has(p.ipBlock) && (!has(p.namespaceSelector) || p.namespaceSelector.?matchLabels[?'tenantry.io/tenant'].orValue('') == variables.tenant || p.namespaceSelector.?matchExpressions.orValue([]).exists(x, x.key == 'tenantry.io/tenant' && x.operator == 'In' && x.values.all(v, v == variables.tenant)) || p.namespaceSelector.?matchLabels[?'kubernetes.io/metadata.name'].orValue('') == request.namespace || p.namespaceSelector.?matchExpressions.orValue([]).exists(x, x.key == 'kubernetes.io/metadata.name' && x.operator == 'In' && x.values.all(v, v == request.namespace)))))) || variables.exempt
          message: "this would open the tenant's isolation: each egress rule needs \"to\" with only podSelectors, or namespaceSelectors that name the policy's own namespace or match the label tenantry.io/tenant to the tenant's name; an administrator can add the policy to the Tenant, or set spec.network.membersMayOpen"
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/owner'].orValue('')
          name: tenant
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/closed'].orValue('').split(',')
          name: closed
  ValidatingAdmissionPolicy/managed-objects.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: managed-objects.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - resourcequotas
              - resourcequotas/status
              - limitranges
          - apiGroups:
              - networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - networkpolicies
          - apiGroups:
              - rbac.authorization.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - rolebindings
      validations:
        - expression: "variables.tenant == '' || (![object, oldObject].exists(o, o != null && (o.metadata.name in {'resourcequotas': ['tenantry', 'tenantry-claims'], 'limitranges': ['tenantry'], 'networkpolicies': ['tenantry-isolation']}[?request.resource.resource].orValue([]) || o.metadata.name.startsWith('tenantry:') || o.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'tenantry' || o.metadata.?annotations[?'tenantry.io/managed-keys'].hasValue()))) || variables.exempt"
          message: Tenantry manages this object, or its name or labels are reserved for Tenantry's; ask an administrator to change the Tenant
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/owner'].orValue('')
          name: tenant
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/managed-resources.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: managed-resources.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        objectSelector:
          matchExpressions:
            - key: tenantry.io/resource
              operator: Exists
        resourceRules:
          - apiGroups:
              - "*"
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - "*/*"
            scope: Namespaced
      validations:
        - expression: variables.tenant == '' || (false) || variables.exempt
          message: Tenantry manages this object, or its label tenantry.io/resource is reserved for Tenantry's; ask an administrator to change the Tenant
          reason: Forbidden
      variables:
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/owner'].orValue('')
          name: tenant
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/namespace-marks.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: namespace-marks.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        objectSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
              - DELETE
            resources:
              - namespaces
              - namespaces/status
              - namespaces/finalize
      validations:
        - expression: variables.tenant == '' || (object != null) || variables.exempt
          message: a tenant's namespace is deleted through its Tenant or its NamespaceClaim
          reason: Forbidden
        - expression: variables.tenant == '' || (object == null || ([object.metadata.?labels.orValue({}), oldObject.metadata.?labels.orValue({})].all(m, m.all(k, !(k.startsWith('tenantry.io/') || k.startsWith('pod-security.kubernetes.io/') || k.matches('^([^/]+[.])?openshift[.]io/') || k == 'app.kubernetes.io/managed-by' || k in variables.keys[0].split(',')) || object.metadata.?labels[?k] == oldObject.metadata.?labels[?k])) && [object.metadata.?annotations.orValue({}), oldObject.metadata.?annotations.orValue({})].all(m, m.all(k, !(k.startsWith('tenantry.io/') || k.startsWith('pod-security.kubernetes.io/') || k.matches('^([^/]+[.])?openshift[.]io/') || k == 'app.kubernetes.io/managed-by' || k in variables.keys[1].split(',')) || object.metadata.?annotations[?k] == oldObject.metadata.?annotations[?k])) && object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences)) || variables.exempt
          message: labels and annotations from the Tenant, from Tenantry and for pod security are protected, and so are owner references; ask an administrator to change the Tenant
          reason: Forbidden
      variables:
        - expression: oldObject.metadata.?annotations[?'tenantry.io/owner'].orValue('')
          name: tenant
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
        - expression: (oldObject.metadata.?annotations[?'tenantry.io/managed-keys'].orValue('') + ';').split(';')
          name: keys
  ValidatingAdmissionPolicy/node-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: node-bindings.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/nodes
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - bindings
              - pods/binding
      validations:
        - expression: variables.exempt
          message: only a scheduler may put this tenant's pods on a node
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/nodes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: nodes.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: "!('system:nodes' in request.userInfo.?groups.orValue([]))"
          name: not-a-mirror-pod
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/nodes
              operator: Exists
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - pods
      validations:
        - expression: oldObject != null || object.spec.?nodeName.orValue('') == ''
          message: a pod of this tenant can't set nodeName; the scheduler picks among the tenant's nodes
          reason: Forbidden
        - expression: oldObject != null || variables.selector.all(e, object.spec.?nodeSelector[?e.split('=')[0]] == optional.of(e.split('=')[1]))
          message: a pod of this tenant must select the tenant's nodes
          messageExpression: "'a pod of this tenant must have this in its nodeSelector: ' + variables.selector.join(', ')"
          reason: Forbidden
        - expression: size(variables.refused) == 0
          message: a pod of this tenant may not tolerate this taint
          messageExpression: "'a pod of this tenant may not have its toleration of \"' + string(variables.refused[0].?key.orValue('every taint')) + '\"; allowed: ' + (size(variables.tolerable) == 0 ? 'none' : variables.tolerable.join(', '))"
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/node-selector'].orValue('').split(',').filter(e, e != '')
          name: selector
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/tolerations'].orValue('').split(',').filter(e, e != '')
          name: tolerable
        - expression: variables.tolerable.map(e, e.replace(':', '=').split('='))
          name: entries
        - expression: object.spec.?tolerations.orValue([]).filter(t, !(t.?key.orValue('') in ["node.kubernetes.io/not-ready","node.kubernetes.io/unreachable","node.kubernetes.io/memory-pressure"]) && !(oldObject != null && t in oldObject.spec.?tolerations.orValue([])) && !variables.entries.exists(e, (e[0] == '*' || e[0] == t.?key.orValue('')) && (e[1] == '*' || (t.?operator.orValue('Equal') in ['', 'Equal'] && e[1] == t.?value.orValue(''))) && (e[2] == '*' || e[2] == t.?effect.orValue(''))) && !(t.?key.orValue('') in ["node.kubernetes.io/disk-pressure","node.kubernetes.io/pid-pressure","node.kubernetes.io/unschedulable","node.kubernetes.io/network-unavailable"] && object.metadata.?ownerReferences.orValue([]).exists(o, o.kind == 'DaemonSet') && variables.exempt))
          name: refused
  ValidatingAdmissionPolicy/released-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: released-bindings.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/access-ended
              operator: Exists
        resourceRules:
          - apiGroups:
              - rbac.authorization.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - rolebindings
      validations:
        - expression: variables.exempt
          message: a tenant's access to this namespace has ended, so only an administrator may grant any, until a tenant adopts it or the label tenantry.io/access-ended is removed
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/suspension.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: suspension.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
            - key: tenantry.io/suspended
              operator: Exists
        resourceRules:
          - apiGroups:
              - "*"
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
              - CONNECT
            resources:
              - "*/*"
            scope: Namespaced
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - namespaces
      validations:
        - expression: variables.exempt
          message: the tenant is suspended, so its members can read but not write
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
  ValidatingAdmissionPolicy/temporary-access.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: temporary-access.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        resourceRules:
          - apiGroups:
              - rbac.authorization.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - rolebindings
      validations:
        - expression: "size(variables.own) == 0 || (oldObject == null ? variables.own.exists(h, timestamp(h[0]) <= timestamp(object.metadata.creationTimestamp) && timestamp(object.metadata.creationTimestamp) < timestamp(h[1]) && object.?subjects.orValue([]).all(s, (s.kind == 'ServiceAccount' ? 'User system:serviceaccount:' + s.?namespace.orValue(request.namespace) + ':' + s.name : s.kind + ' ' + s.name) == h[3])) : object.?subjects == oldObject.?subjects && variables.own.exists(h, h[0] != h[1])) || variables.exempt"
          message: your role here ends at a set time, so you may bind only the user or group that has it, in a new binding, which ends with it
          reason: Forbidden
      variables:
        - expression: "authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}[request.operation]).allowed()"
          name: mayEverywhere
        - expression: "request.operation in ['UPDATE', 'CONNECT'] && authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check({'UPDATE': 'patch', 'CONNECT': 'get'}[request.operation]).allowed()"
          name: mayOtherwise
        - expression: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise"
          name: exempt
        - expression: namespaceObject.metadata.?annotations[?'tenantry.io/temporary-holders'].orValue('').split('\n').map(line, line.split(' ', 4)).filter(h, size(h) == 4 && (h[3] == 'User ' + request.userInfo.username || (h[3].startsWith('Group ') && h[3].substring(6) in request.userInfo.?groups.orValue([]))))
          name: own
  ValidatingAdmissionPolicy/volume-reuse.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: volume-reuse.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: object.metadata.?annotations[?'tenantry.io/used-by'].orValue('') != ''
          name: used-by-a-tenant
        - expression: object.spec.?claimRef.?namespace.orValue('') != '' && object.spec.?claimRef != oldObject.spec.?claimRef
          name: newly-claimed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - persistentvolumes
      validations:
        - expression: object.spec.?claimRef.?namespace.orValue('') == oldObject.spec.?claimRef.?namespace.orValue('') || object.spec.?claimRef.?namespace.orValue('') in object.metadata.?annotations[?'tenantry.io/bindable-in'].orValue('').split(',')
          message: this volume holds another tenant's data; an administrator can hand it over by removing its claimRef and its annotation tenantry.io/used-by
          reason: Forbidden
  ValidatingAdmissionPolicyBinding/access-ended.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: access-ended.tenantry.io
    spec:
      policyName: access-ended.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-gateways.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-gateways.tenantry.io
    spec:
      policyName: allowed-gateways.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-ingresses.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-ingresses.tenantry.io
    spec:
      policyName: allowed-ingresses.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-pods.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-pods.tenantry.io
    spec:
      policyName: allowed-pods.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-routes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-routes.tenantry.io
    spec:
      policyName: allowed-routes.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-services.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-services.tenantry.io
    spec:
      policyName: allowed-services.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/allowed-volumes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: allowed-volumes.tenantry.io
    spec:
      policyName: allowed-volumes.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/amounts.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: amounts.tenantry.io
    spec:
      policyName: amounts.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/approval-claims.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-claims.tenantry.io
    spec:
      policyName: approval-claims.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/claim-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claim-authority.tenantry.io
    spec:
      policyName: claim-authority.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/claim-deletion.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claim-deletion.tenantry.io
    spec:
      policyName: claim-deletion.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/claims.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: claims.tenantry.io
    spec:
      policyName: claims.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/external-ips.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: external-ips.tenantry.io
    spec:
      policyName: external-ips.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/isolation.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: isolation.tenantry.io
    spec:
      policyName: isolation.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/managed-objects.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: managed-objects.tenantry.io
    spec:
      policyName: managed-objects.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/managed-resources.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: managed-resources.tenantry.io
    spec:
      policyName: managed-resources.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/namespace-marks.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: namespace-marks.tenantry.io
    spec:
      policyName: namespace-marks.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/node-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: node-bindings.tenantry.io
    spec:
      policyName: node-bindings.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/nodes.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: nodes.tenantry.io
    spec:
      policyName: nodes.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/released-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: released-bindings.tenantry.io
    spec:
      policyName: released-bindings.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/suspension.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: suspension.tenantry.io
    spec:
      policyName: suspension.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/temporary-access.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: temporary-access.tenantry.io
    spec:
      policyName: temporary-access.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/volume-reuse.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: volume-reuse.tenantry.io
    spec:
      policyName: volume-reuse.tenantry.io
      validationActions:
        - Deny
  ValidatingWebhookConfiguration/quota.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: quota.tenantry.io
    webhooks:
      - admissionReviewVersions:
          - v1
        clientConfig:
          caBundle: CA
          url: https://webhook.example.com/PATH
        failurePolicy: Ignore
        name: workloads.quota.tenantry.io
        namespaceSelector:
          matchLabels:
            tenantry.io/budget: workloads
        rules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - pods
              - services
              - persistentvolumeclaims
            scope: Namespaced
          - apiGroups:
              - resource.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - resourceclaims
            scope: Namespaced
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - services
              - persistentvolumeclaims
              - pods/resize
            scope: Namespaced
        sideEffects: NoneOnDryRun
        timeoutSeconds: 5
      - admissionReviewVersions:
          - v1
        clientConfig:
          caBundle: CA
          url: https://webhook.example.com/PATH
        failurePolicy: Ignore
        name: all.quota.tenantry.io
        namespaceSelector:
          matchLabels:
            tenantry.io/budget: all
        rules:
          - apiGroups:
              - "*"
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - "*"
            scope: Namespaced
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - services
              - persistentvolumeclaims
              - pods/resize
            scope: Namespaced
        sideEffects: NoneOnDryRun
        timeoutSeconds: 5
      - admissionReviewVersions:
          - v1
        clientConfig:
          caBundle: CA
          url: https://webhook.example.com/PATH/hosts
        failurePolicy: Ignore
        name: hosts.tenantry.io
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        rules:
          - apiGroups:
              - networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - ingresses
            scope: Namespaced
          - apiGroups:
              - networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - ingresses
            scope: Namespaced
          - apiGroups:
              - gateway.networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - httproutes
              - grpcroutes
              - tlsroutes
              - gateways
              - listenersets
            scope: Namespaced
          - apiGroups:
              - gateway.networking.k8s.io
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - httproutes
              - grpcroutes
              - tlsroutes
              - gateways
              - listenersets
            scope: Namespaced
        sideEffects: NoneOnDryRun
        timeoutSeconds: 5
      - admissionReviewVersions:
          - v1
        clientConfig:
          caBundle: CA
          url: https://webhook.example.com/PATH/authors
        failurePolicy: Ignore
        matchConditions:
          - expression: "request.operation == 'DELETE' ? !has(oldObject.metadata.deletionTimestamp) : request.operation == 'CREATE' ? !('tenantry.io/request' in object.metadata.?annotations.orValue({})) : object.metadata.generation != oldObject.metadata.generation || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({}) || !object.metadata.?annotations.orValue({}).all(k, k in [\"tenantry.io/request\",\"tenantry.io/actor\"] || (k in oldObject.metadata.?annotations.orValue({}) && oldObject.metadata.?annotations.orValue({})[k] == object.metadata.?annotations.orValue({})[k])) || !oldObject.metadata.?annotations.orValue({}).all(k, k in [\"tenantry.io/request\",\"tenantry.io/actor\"] || k in object.metadata.?annotations.orValue({}))"
            name: asks-something
        name: authors.tenantry.io
        namespaceSelector: {}
        rules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - tenants
            scope: Cluster
        sideEffects: NoneOnDryRun
        timeoutSeconds: 2
      - admissionReviewVersions:
          - v1
        clientConfig:
          caBundle: CA
          url: https://webhook.example.com/PATH/volumes
        failurePolicy: Ignore
        matchConditions:
          - expression: has(object.spec.volumeName)
            name: names-a-volume
        name: volumes.tenantry.io
        namespaceSelector:
          matchExpressions:
            - key: tenantry.io/tenant
              operator: Exists
        rules:
          - apiGroups:
              - ""
            apiVersions:
              - "*"
            operations:
              - CREATE
            resources:
              - persistentvolumeclaims
            scope: Namespaced
        sideEffects: NoneOnDryRun
        timeoutSeconds: 5
managementCluster:
  ValidatingAdmissionPolicy/approval-decisions.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-decisions.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - UPDATE
            resources:
              - approvalrequests
      paramKind:
        apiVersion: tenantry.io/v1alpha1
        kind: ApprovalPolicy
      validations:
        - expression: "!variables.added.exists(d, d.policy == params.metadata.name) || params.spec.approvers.exists(a, a.kind == 'Group' ? a.name in request.userInfo.?groups.orValue([]) : request.userInfo.username == (a.kind == 'User' ? a.name : 'system:serviceaccount:' + a.?namespace.orValue('') + ':' + a.name))"
          message: you are not an approver of that policy
          reason: Forbidden
      variables:
        - expression: "oldObject == null || object == null ? [] : object.spec.?decisions.orValue([]).filter(d, !(d in oldObject.spec.?decisions.orValue([])))"
          name: added
  ValidatingAdmissionPolicy/approval-requests.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-requests.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
              - DELETE
            resources:
              - approvalrequests
      validations:
        - expression: "!(request.operation == 'CREATE' && object.spec.action == 'access') || object.spec.requester == request.userInfo.username"
          message: spec.requester must be your own user name
          reason: Forbidden
        - expression: "!(request.operation == 'CREATE' && object.spec.action == 'access') || !request.userInfo.username.matches('^(tenantry:[^:]+:credential:|system:serviceaccount:tenantry-system:[^.]+[.])')"
          message: a tenant's kubeconfig is shared, so it can't ask for access; ask as yourself
          reason: Forbidden
        - expression: "!(request.operation == 'CREATE' && object.spec.action == 'access') || authorizer.group('tenantry.io').resource('tenants').name(object.spec.tenant).check('request').allowed()"
          message: only its members may ask for access to a tenant, and only under an approval policy with the action "access"
          reason: Forbidden
        - expression: "!(request.operation == 'CREATE' && object.spec.action == 'access') || object.metadata.name.matches('^' + object.spec.tenant + '[.]access-[a-z0-9]{2}$')"
          message: its name must be TENANT.access-XX, with any two lower-case letters or digits
          reason: Forbidden
        - expression: (request.operation == 'UPDATE' || (request.operation == 'CREATE' && object.spec.action == 'access')) && !has(object.metadata.labels) && !has(object.metadata.ownerReferences) && !has(object.metadata.finalizers) && object.metadata.?annotations.orValue({}).all(k, k == 'kubectl.kubernetes.io/last-applied-configuration' && size(object.metadata.annotations[k]) < 4096) || variables.isWorker
          message: only Tenantry may make a request for anything but access, delete one, or give one labels, annotations, owners or finalizers
          reason: Forbidden
        - expression: oldObject != null || size(object.spec.?decisions.orValue([])) == 0
          message: a new request has no decisions
          reason: Forbidden
        - expression: request.operation != 'UPDATE' || (object.spec.?tenant == oldObject.spec.?tenant && object.spec.?action == oldObject.spec.?action && object.spec.?requester == oldObject.spec.?requester && object.spec.?role == oldObject.spec.?role && object.spec.?duration == oldObject.spec.?duration && object.spec.?reason == oldObject.spec.?reason && object.spec.?summary == oldObject.spec.?summary && object.spec.?subject == oldObject.spec.?subject && size(variables.added) <= 1 && object.spec.?decisions.orValue([]) == oldObject.spec.?decisions.orValue([]) + variables.added)
          message: a request can't be changed, but for one more decision at the end of spec.decisions
          reason: Forbidden
        - expression: variables.added.all(d, d.by == request.userInfo.username)
          message: a decision's "by" must be your own user name
          reason: Forbidden
        - expression: variables.added.all(d, d.verdict == 'Deny' || d.by != object.spec.?requester.orValue(''))
          message: nobody may approve their own request
          reason: Forbidden
        - expression: size(variables.added) == 0 || !oldObject.?status.?finishedAt.hasValue()
          message: this request is finished, so no decision can change it
          reason: Forbidden
        - expression: variables.added.all(d, !oldObject.?status.?policies.hasValue() || d.policy in oldObject.status.policies)
          message: that policy isn't one of those in the request's status.policies
          reason: Forbidden
        - expression: size(variables.added) == 0 || authorizer.group('tenantry.io').resource('approvalpolicies').name(variables.added[0].policy).check('approve').allowed()
          message: you are not an approver of that policy
          reason: Forbidden
      variables:
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).subresource('status').check('update').allowed()
          name: isWorker
        - expression: "oldObject == null || object == null ? [] : object.spec.?decisions.orValue([]).filter(d, !(d in oldObject.spec.?decisions.orValue([])))"
          name: added
  ValidatingAdmissionPolicy/approval-tenants.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-tenants.tenantry.io
    spec:
      failurePolicy: Ignore
      matchConditions:
        - expression: oldObject.?status.?approvals.?policies.orValue([]).exists(p, p.name == params.metadata.name) || (params.spec.?selector.?matchLabels.orValue({}).all(k, oldObject.metadata.?labels[?k] == optional.of(params.spec.?selector.?matchLabels.orValue({})[k])) && params.spec.?selector.?matchExpressions.orValue([]).all(e, (oldObject.metadata.?labels[?e.key].hasValue() && (!e.operator.endsWith('In') || oldObject.metadata.?labels[?e.key].value() in e.values)) == (e.operator in ['In', 'Exists'])))
          name: under-it
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - UPDATE
              - DELETE
            resources:
              - tenants
      paramKind:
        apiVersion: tenantry.io/v1alpha1
        kind: ApprovalPolicy
      validations:
        - expression: "!variables.leaves || oldObject.?status.?approvals.?policies.orValue([]).exists(p, p.name == params.metadata.name)"
          message: these labels would take it out of an approval policy that no worker has recorded for it yet; try again once one has
          reason: Forbidden
        - expression: "object == null || object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username || !((variables.leaves && params.spec.approvers.exists(a, a.kind == 'Group' ? a.name in request.userInfo.?groups.orValue([]) : request.userInfo.username == (a.kind == 'User' ? a.name : 'system:serviceaccount:' + a.?namespace.orValue('') + ':' + a.name))) || (variables.isApprover && ((object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != '' && !(object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/disposal'].orValue(''))) || (object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') != '' && !(object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/restore-backup'].orValue(''))))))"
          message: "you are an approver here, so you must be named as the one who asks, and another must approve: use Tenantry's CLI or API, or set the annotation tenantry.io/requested-by to your user name first"
          reason: Forbidden
        - expression: "!variables.isApprover || object != null || has(oldObject.metadata.deletionTimestamp) || oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username"
          message: "you are an approver here, so you must be named as the one who asks, and another must approve: use Tenantry's CLI or API, or set the annotation tenantry.io/requested-by to your user name first"
          reason: Forbidden
        - expression: "!variables.isApprover || object == null || !(oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username) || object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == request.userInfo.username || variables.isWorker"
          message: you may not take your name out of tenantry.io/requested-by
          reason: Forbidden
        - expression: "!variables.isApprover || object == null || !((object.?spec.?expiresAt.hasValue() && (!oldObject.?spec.?expiresAt.hasValue() || timestamp(object.spec.expiresAt) < timestamp(oldObject.spec.expiresAt))) || (size(object.metadata.?ownerReferences.orValue([])) > 0 && object.metadata.?ownerReferences.orValue([]) != oldObject.metadata.?ownerReferences.orValue([])))"
          message: you are an approver here, so you may not have it deleted by an expiry or an owner, which would hide who asked; delete it yourself, or ask somebody else
          reason: Forbidden
        - expression: "!variables.deletes || object == null || !has(oldObject.metadata.deletionTimestamp) || !('tenantry.io/tenant' in oldObject.metadata.?finalizers.orValue([])) || 'tenantry.io/tenant' in object.metadata.?finalizers.orValue([]) || variables.isWorker"
          message: its deletion needs an approval, so the finalizer tenantry.io/tenant stays until Tenantry releases it
          reason: Forbidden
      variables:
        - expression: "'delete' in params.spec.actions"
          name: deletes
        - expression: "variables.deletes && params.spec.approvers.exists(a, a.kind == 'Group' ? a.name in request.userInfo.?groups.orValue([]) : request.userInfo.username == (a.kind == 'User' ? a.name : 'system:serviceaccount:' + a.?namespace.orValue('') + ':' + a.name))"
          name: isApprover
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).subresource('status').check('update').allowed()
          name: isWorker
        - expression: object != null && (params.spec.?selector.?matchLabels.orValue({}).all(k, oldObject.metadata.?labels[?k] == optional.of(params.spec.?selector.?matchLabels.orValue({})[k])) && params.spec.?selector.?matchExpressions.orValue([]).all(e, (oldObject.metadata.?labels[?e.key].hasValue() && (!e.operator.endsWith('In') || oldObject.metadata.?labels[?e.key].value() in e.values)) == (e.operator in ['In', 'Exists']))) && !(params.spec.?selector.?matchLabels.orValue({}).all(k, object.metadata.?labels[?k] == optional.of(params.spec.?selector.?matchLabels.orValue({})[k])) && params.spec.?selector.?matchExpressions.orValue([]).all(e, (object.metadata.?labels[?e.key].hasValue() && (!e.operator.endsWith('In') || object.metadata.?labels[?e.key].value() in e.values)) == (e.operator in ['In', 'Exists'])))
          name: leaves
  ValidatingAdmissionPolicy/approvalpolicy-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approvalpolicy-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
          name: spec-changed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - approvalpolicies
      validations:
        - expression: (!has(object.spec) || (!has(object.spec.selector) || (!has(object.spec.selector.matchLabels) || [object.spec.selector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))
          message: "spec.selector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.selector) || (!has(object.spec.selector.matchExpressions) || object.spec.selector.matchExpressions.all(v1, [v1].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))
          message: "spec.selector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.approvers) || object.spec.approvers.all(v1, [v1].all(self, (self.kind == 'ServiceAccount') == has(self.namespace)))))
          message: "spec.approvers[]: a ServiceAccount needs a namespace, and a User or Group takes none"
  ValidatingAdmissionPolicy/class-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-authority.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenantclasses
      validations:
        - expression: object.metadata.?annotations[?'tenantry.io/actor'].orValue('') in ['', request.userInfo.username] || (oldObject != null && object.metadata.?annotations[?'tenantry.io/actor'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/actor'].orValue('') && object.metadata.?annotations[?'tenantry.io/request'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/request'].orValue(''))
          message: tenantry.io/actor must be your own user name; remove it and tenantry.io/request from the manifest
          reason: Forbidden
        - expression: object.metadata.?annotations[?'tenantry.io/paused'].orValue('') in ['', 'true', 'false']
          message: tenantry.io/paused must be "true" or "false"
        - expression: (oldObject != null && object.?spec == oldObject.?spec) || authorizer.group('tenantry.io').resource('tenants').check('create').allowed()
          message: a class changes its tenants' specs, so writing one takes the rights to create, update and delete all tenants
          reason: Forbidden
        - expression: (oldObject != null && object.?spec == oldObject.?spec) || authorizer.group('tenantry.io').resource('tenants').check('update').allowed()
          message: a class changes its tenants' specs, so writing one takes the rights to create, update and delete all tenants
          reason: Forbidden
        - expression: (oldObject != null && object.?spec == oldObject.?spec) || authorizer.group('tenantry.io').resource('tenants').check('delete').allowed()
          message: a class changes its tenants' specs, so writing one takes the rights to create, update and delete all tenants
          reason: Forbidden
  ValidatingAdmissionPolicy/class-deletion.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-deletion.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - DELETE
            resources:
              - tenantclasses
      validations:
        - expression: oldObject.?status.?tenants.orValue(0) == 0
          message: tenants use this class; give them another, or delete them, first
  ValidatingAdmissionPolicy/class-locks.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-locks.tenantry.io
    spec:
      failurePolicy: Ignore
      matchConditions:
        - expression: "object.?spec.?class.hasValue() ? object.spec.class == params.metadata.name : oldObject == null ? params.?spec.?default.orValue(false) == true : oldObject.?status.?assignedClass.?default.orValue(false) && oldObject.status.assignedClass.name == params.metadata.name"
          name: its-class
        - expression: oldObject != null || object.metadata.?annotations[?'tenantry.io/restored-from'].orValue('') == ''
          name: not-restored
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenants
      paramKind:
        apiVersion: tenantry.io/v1alpha1
        kind: TenantClass
      validations:
        - expression: size(variables.set) == 0
          message: the tenant's class locks a field that it sets
          messageExpression: "'the class \"' + params.metadata.name + '\" locks spec.' + string(variables.set[0]) + '; leave it out'"
        - expression: "!('podSecurity' in variables.locked) || sets.contains(variables.joins ? [] : oldObject.?spec.?namespaces.orValue([]).filter(n, has(n.podSecurity)).map(n, n.name + ' ' + n.podSecurity), object.?spec.?namespaces.orValue([]).filter(n, has(n.podSecurity)).map(n, n.name + ' ' + n.podSecurity))"
          message: the tenant's class locks spec.podSecurity, and so each namespace's too; leave it out
      variables:
        - expression: oldObject == null || object.?spec.?class != oldObject.?spec.?class
          name: joins
        - expression: "dyn(params.?spec.?locked.orValue([])) + (variables.joins ? [] : oldObject.?status.?assignedClass.?locked.orValue([]))"
          name: locked
        - expression: "variables.locked.filter(p, [p.split('.', 3)].map(k, size(k) == 1 ? dyn(object.?spec[?k[0]].orValue(dyn(null))) : size(k) == 2 ? dyn(object.?spec[?k[0]][?k[1]].orValue(dyn(null))) : dyn(object.?spec[?k[0]][?k[1]][?k[2]].orValue(dyn(null))))[0] != null && (variables.joins || [p.split('.', 3)].map(k, size(k) == 1 ? dyn(object.?spec[?k[0]].orValue(dyn(null))) : size(k) == 2 ? dyn(object.?spec[?k[0]][?k[1]].orValue(dyn(null))) : dyn(object.?spec[?k[0]][?k[1]][?k[2]].orValue(dyn(null))))[0] != [p.split('.', 3)].map(k, size(k) == 1 ? dyn(oldObject.?spec[?k[0]].orValue(dyn(null))) : size(k) == 2 ? dyn(oldObject.?spec[?k[0]][?k[1]].orValue(dyn(null))) : dyn(oldObject.?spec[?k[0]][?k[1]][?k[2]].orValue(dyn(null))))[0]))"
          name: set
  ValidatingAdmissionPolicy/cluster-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: cluster-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
          name: spec-changed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - clusters
      validations:
        - expression: (!has(object.spec) || (!has(object.spec.namespaceLabels) || [object.spec.namespaceLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))
          message: "spec.namespaceLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.namespaceLabels) || [object.spec.namespaceLabels].all(self, self.all(k, !k.startsWith('tenantry.io/') && k != 'app.kubernetes.io/managed-by' && k != 'pod-security.kubernetes.io/enforce' && k != 'kubernetes.io/metadata.name'))))
          message: "spec.namespaceLabels: these keys are reserved: tenantry.io/*, app.kubernetes.io/managed-by, pod-security.kubernetes.io/enforce, kubernetes.io/metadata.name"
        - expression: "(!has(object.spec) || (!has(object.spec.credentials) || [object.spec.credentials].all(self, !has(self.lifetime) || [self.lifetime.findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum()].all(s, s >= (has(self.clientCASecret) ? 5 : 600) && s <= 315360000))))"
          message: "spec.credentials: lifetime must be from 10m (5s for ClientCA) to 3650d"
  ValidatingAdmissionPolicy/datastore-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: datastore-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - datastores
      validations:
        - expression: oldObject == null || object.?spec.?driver == oldObject.?spec.?driver
          message: a DataStore's driver can't be changed
  ValidatingAdmissionPolicy/hook-cycles.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: hook-cycles.tenantry.io
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - hooks
      paramKind:
        apiVersion: tenantry.io/v1alpha1
        kind: Hook
      validations:
        - expression: "!(params.metadata.name in object.spec.?after.orValue([])) || (oldObject != null && params.metadata.name in oldObject.spec.?after.orValue([])) || !(object.metadata.name in dyn(params.spec.?after.orValue([])) + (params.?status.?conditions[?0].?observedGeneration.orValue(0) == params.metadata.generation ? params.status.?needs.orValue([]) : []))"
          message: spec.after makes a cycle
          messageExpression: "'spec.after makes a cycle: \"' + params.metadata.name + '\" comes after this hook'"
  ValidatingAdmissionPolicy/hook-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: hook-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
          name: spec-changed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - hooks
      validations:
        - expression: (!has(object.spec) || (!has(object.spec.selector) || (!has(object.spec.selector.matchLabels) || [object.spec.selector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))
          message: "spec.selector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.selector) || (!has(object.spec.selector.matchExpressions) || object.spec.selector.matchExpressions.all(v1, [v1].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))
          message: "spec.selector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
  ValidatingAdmissionPolicy/owner-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: owner-authority.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - clusters
              - tenantroles
              - datastores
              - backupstores
              - tenantclasses
              - hooks
              - approvalpolicies
      validations:
        - expression: object.metadata.?ownerReferences.orValue([]).all(o, oldObject != null && o in oldObject.metadata.?ownerReferences.orValue([])) || variables.isWorker || variables.mayDelete
          message: giving it an owner, with which Kubernetes would delete it, takes the right to delete it
          reason: Forbidden
      variables:
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('delete').allowed()
          name: mayDelete
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('create').allowed()
          name: mayCreate
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).subresource('status').check('update').allowed()
          name: isWorker
  ValidatingAdmissionPolicy/role-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: role-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenantroles
      validations:
        - expression: "[object].all(self, !has(self.metadata.labels) || self.metadata.labels.all(k, !k.matches('(^|/)aggregate-to-|^tenantry[.]io/')))"
          message: "aggregate-to-* and tenantry.io/* labels are refused: they would reach its ClusterRole, and widen everyone's roles"
        - expression: (!has(object.spec) || (!has(object.spec.aggregate) || object.spec.aggregate.all(v1, (!has(v1.matchLabels) || [v1.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.aggregate[].matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.aggregate) || object.spec.aggregate.all(v1, (!has(v1.matchExpressions) || v1.matchExpressions.all(v2, [v2].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))
          message: "spec.aggregate[].matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
  ValidatingAdmissionPolicy/tenant-actor.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-actor.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenants
      validations:
        - expression: object.metadata.?annotations[?'tenantry.io/actor'].orValue('') in ['', request.userInfo.username] || (oldObject != null && object.metadata.?annotations[?'tenantry.io/actor'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/actor'].orValue('') && object.metadata.?annotations[?'tenantry.io/request'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/request'].orValue(''))
          message: tenantry.io/actor must be your own user name; remove it and tenantry.io/request from the manifest
          reason: Forbidden
        - expression: (oldObject != null && object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/requested-by'].orValue('')) || (object.metadata.?annotations[?'tenantry.io/requested-by'].orValue('') in ['', request.userInfo.username] && (oldObject == null || !has(oldObject.metadata.deletionTimestamp)))
          message: tenantry.io/requested-by must be your own user name, and can't be changed after the deletion
          reason: Forbidden
        - expression: oldObject == null || has(oldObject.metadata.deletionTimestamp) || !(!(oldObject.metadata.?annotations[?'tenantry.io/rotate'].orValue('') in ['', string(oldObject.?status.?observedRotation.orValue(''))])) || !(object.metadata.?annotations[?'tenantry.io/rotate'].orValue('') in ['', string(oldObject.?status.?observedRotation.orValue(''))])
          message: this would take back a rotation that is still to be done; keep the annotation tenantry.io/rotate as it is, or wait
        - expression: object.metadata.?annotations[?'tenantry.io/paused'].orValue('') in ['', 'true', 'false']
          message: tenantry.io/paused must be "true" or "false"
        - expression: "oldObject == null || !has(oldObject.metadata.deletionTimestamp) || (object.?spec.?deletion.?gracePeriod == oldObject.?spec.?deletion.?gracePeriod && object.?spec.?namespaces == oldObject.?spec.?namespaces && ((!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?policy : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.policy\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?policy : oldObject.?spec.?deletion.?policy.or(oldObject.?status.?assignedClass.?template.?deletion.?policy)).orValue('') != 'Retain' || object.?spec.?deletion.?policy == oldObject.?spec.?deletion.?policy))"
          message: this tenant has been deleted, so its namespaces, its grace period and Retain are settled; restore it, or delete it now, without its grace period
        - expression: oldObject == null || !has(oldObject.metadata.deletionTimestamp) || !(object.?spec.?class != oldObject.?spec.?class) || !(oldObject.?spec.?class.orValue('') in ['', string(oldObject.?status.?assignedClass.?name.orValue(''))])
          message: this tenant has been deleted, so its class is settled; restore it first
        - expression: "oldObject == null || (!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane : object.?spec.?controlPlane.or(oldObject.?status.?assignedClass.?template.?controlPlane)).hasValue() == (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane : oldObject.?spec.?controlPlane.or(oldObject.?status.?assignedClass.?template.?controlPlane)).hasValue()"
          message: spec.controlPlane can't be added to a tenant or taken from it, since its contents can't move; make another tenant
        - expression: "oldObject == null || !oldObject.?status.?controlPlane.?id.hasValue() || object.?spec.?controlPlane == oldObject.?spec.?controlPlane || ([string((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?version : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.version\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?version : object.?spec.?controlPlane.?version.or(oldObject.?status.?assignedClass.?template.?controlPlane.?version)).orValue(oldObject.status.controlPlane.version)).split('.')].map(part, int(part[1]) * 1000 + int(part[2]))[0] >= [string(oldObject.status.controlPlane.version).split('.')].map(part, int(part[1]) * 1000 + int(part[2]))[0])"
          message: spec.controlPlane.version can't be below the last healthy one, which is in status.controlPlane.version
        - expression: oldObject == null || !oldObject.?status.?controlPlane.?id.hasValue() || object.?spec.?controlPlane == oldObject.?spec.?controlPlane || (!object.?spec.?controlPlane.?restoreFrom.hasValue() || object.?spec.?controlPlane.?restoreFrom == oldObject.?spec.?controlPlane.?restoreFrom)
          message: spec.controlPlane.restoreFrom is for a new tenant; restore the backup into this one instead
        - expression: "oldObject == null || !oldObject.?status.?controlPlane.?id.hasValue() || object.?spec.?controlPlane == oldObject.?spec.?controlPlane || ((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?network.?serviceCidrs : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.serviceCidrs\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?serviceCidrs : object.?spec.?controlPlane.?network.?serviceCidrs.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?serviceCidrs)).orValue([\"10.96.0.0/16\"]) == (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane.?network.?serviceCidrs : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.serviceCidrs\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?serviceCidrs : oldObject.?spec.?controlPlane.?network.?serviceCidrs.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?serviceCidrs)).orValue([\"10.96.0.0/16\"]) && (!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?network.?podCidrs : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.podCidrs\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?podCidrs : object.?spec.?controlPlane.?network.?podCidrs.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?podCidrs)).orValue([\"10.244.0.0/16\"]) == (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane.?network.?podCidrs : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.podCidrs\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?podCidrs : oldObject.?spec.?controlPlane.?network.?podCidrs.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?podCidrs)).orValue([\"10.244.0.0/16\"]) && (!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?network.?clusterDomain : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.clusterDomain\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?clusterDomain : object.?spec.?controlPlane.?network.?clusterDomain.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?clusterDomain)).orValue(\"cluster.local\") == (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane.?network.?clusterDomain : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.network\",\"controlPlane.network.clusterDomain\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?network.?clusterDomain : oldObject.?spec.?controlPlane.?network.?clusterDomain.or(oldObject.?status.?assignedClass.?template.?controlPlane.?network.?clusterDomain)).orValue(\"cluster.local\"))"
          message: spec.controlPlane.network can't be changed
        - expression: "!object.?spec.?controlPlane.?restoreFrom.hasValue() || (oldObject != null && object.?spec.?controlPlane.?restoreFrom == oldObject.?spec.?controlPlane.?restoreFrom) || authorizer.group('tenantry.io').resource('tenants').subresource('kubeconfig').name(object.spec.controlPlane.restoreFrom.backup.split('/')[0]).check('get').allowed() || authorizer.group('tenantry.io').resource('tenants').subresource('status').name('').check('update').allowed()"
          message: restoring a backup takes the right to get tenants/kubeconfig of the tenant that it is of
          reason: Forbidden
        - expression: object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') == '' || oldObject == null || object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') || (object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('').matches('^[^/]+(/[^/]+){3}/[0-9]{1,15}$') && authorizer.group('tenantry.io').resource('tenants').subresource('').name(object.metadata.name).check('delete').allowed() && authorizer.group('tenantry.io').resource('tenants').subresource('kubeconfig').name(object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('').split('/')[1]).check('get').allowed())
          message: tenantry.io/restore-backup is STORE/TENANT/BACKUP/UID/MILLISECONDS, and takes the rights to delete this tenant and to get tenants/kubeconfig of that one
          reason: Forbidden
        - expression: "!object.?spec.?controlPlane.?restoreFrom.hasValue() || (oldObject != null && object.?spec.?controlPlane.?restoreFrom == oldObject.?spec.?controlPlane.?restoreFrom) || authorizer.group('tenantry.io').resource('tenants').subresource('kubeconfig').check('get').allowed() || authorizer.group('tenantry.io').resource('tenants').subresource('status').check('update').allowed()"
          message: restoring any backup but this tenant's own, an earlier tenant's of its name too, takes the right to get tenants/kubeconfig of all tenants
          reason: Forbidden
        - expression: object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') == '' || oldObject == null || object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') || [object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('').split('/')].all(p, size(p) > 2 && p[1] == object.metadata.name && p[2].matches('^[0-9]{8}-[0-9]{6}-[0-9a-f]{8}$') && (string(oldObject.?status.?controlPlane.?id.orValue('')).startsWith(p[2].substring(16)) || p[2].substring(0, 15) > string(oldObject.metadata.creationTimestamp).replace('-', '').replace(':', '').replace('T', '-').substring(0, 15))) || authorizer.group('tenantry.io').resource('tenants').subresource('kubeconfig').check('get').allowed()
          message: restoring any backup but this tenant's own, an earlier tenant's of its name too, takes the right to get tenants/kubeconfig of all tenants
          reason: Forbidden
        - expression: object.metadata.?annotations[?'tenantry.io/hibernation'].orValue('').split('/')[0] in ['', 'asleep', 'awake']
          message: tenantry.io/hibernation must be "asleep" or "awake"
        - expression: object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == '' || (oldObject != null && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('')) || (oldObject != null && has(oldObject.metadata.deletionTimestamp) && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["confirm","now","restore"])
          message: "tenantry.io/deletion is for a tenant that is being deleted, and is one of: confirm, now, restore"
        - expression: object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == '' || (oldObject != null && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('')) || object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != 'restore' || oldObject == null || !(oldObject.?status.?deletion.?final.orValue(false))
          message: "it is too late to restore this tenant: its deletion is final"
  ValidatingAdmissionPolicy/tenant-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-authority.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenants
      validations:
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/disposal'].orValue('') && (object.metadata.?annotations[?'tenantry.io/disposal'].orValue('').contains('"purge"') || object.metadata.?annotations[?'tenantry.io/disposal'].orValue('').contains('\\'))) || variables.mayDelete
          message: a purge in tenantry.io/disposal takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/disposal'].orValue('') && (object.metadata.?annotations[?'tenantry.io/disposal'].orValue('').contains('\"purge\"') || object.metadata.?annotations[?'tenantry.io/disposal'].orValue('').contains('\\\\'))) || !((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : object.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false) || (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false))"
          message: this tenant is protected, and a purge in tenantry.io/disposal destroys data; set spec.deletion.protected to false first
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/disposal'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/disposal'].orValue('')) || variables.mayDelete
          message: abandoning a cluster or a hook by tenantry.io/disposal takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["now","confirm"]) || variables.mayDelete
          message: tenantry.io/deletion=now or confirm takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in [\"now\",\"confirm\"]) || !((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : object.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false) || (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false))"
          message: this tenant is protected, and tenantry.io/deletion=now or confirm destroys data; set spec.deletion.protected to false first
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('')) || variables.mayDelete
          message: restoring a backup by tenantry.io/restore-backup takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/restore-backup'].orValue('')) || !((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : object.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false) || (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false))"
          message: this tenant is protected, and restoring a backup by tenantry.io/restore-backup destroys data; set spec.deletion.protected to false first
        - expression: "oldObject == null || !(oldObject.?status.?chores.?lastBackup.hasValue() && (!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?backup.?keep : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.backup\",\"controlPlane.backup.keep\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep : object.?spec.?controlPlane.?backup.?keep.or(oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep)).orValue(7) < (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane.?backup.?keep : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.backup\",\"controlPlane.backup.keep\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep : oldObject.?spec.?controlPlane.?backup.?keep.or(oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep)).orValue(7)) || variables.mayDelete"
          message: lowering spec.controlPlane.backup.keep takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(oldObject.?status.?chores.?lastBackup.hasValue() && (!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?controlPlane.?backup.?keep : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.backup\",\"controlPlane.backup.keep\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep : object.?spec.?controlPlane.?backup.?keep.or(oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep)).orValue(7) < (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?controlPlane.?backup.?keep : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"controlPlane\",\"controlPlane.backup\",\"controlPlane.backup.keep\"]) ? oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep : oldObject.?spec.?controlPlane.?backup.?keep.or(oldObject.?status.?assignedClass.?template.?controlPlane.?backup.?keep)).orValue(7)) || !((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : object.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false) || (!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false))"
          message: this tenant is protected, and lowering spec.controlPlane.backup.keep destroys data; set spec.deletion.protected to false first
        - expression: oldObject == null || !(oldObject.?status.?chores.?lastBackup.hasValue() && ((object.metadata.?annotations[?'tenantry.io/backup'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/backup'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/backup'].orValue('')) || (object.?spec.?controlPlane.?backup.?schedule.hasValue() && object.?spec.?controlPlane.?backup.?schedule != oldObject.?spec.?controlPlane.?backup.?schedule) || (object.?spec.?controlPlane.?backup.?store.hasValue() && object.?spec.?controlPlane.?backup.?store != oldObject.?spec.?controlPlane.?backup.?store))) || variables.isWorker || variables.mayDelete
          message: asking for more backups, each of which pushes out an older one, takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') == 'restore') || variables.mayDelete
          message: taking back a restore takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(object.metadata.?annotations[?'tenantry.io/request'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/request'].orValue('') && object.metadata.?annotations[?'tenantry.io/request'].orValue('').startsWith('delete/')) || variables.mayDelete
          message: a request to delete in tenantry.io/request takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(!((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : object.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false)) && ((!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false))) || variables.mayDelete"
          message: lifting spec.deletion.protected takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(!((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?policy : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.policy\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?policy : object.?spec.?deletion.?policy.or(oldObject.?status.?assignedClass.?template.?deletion.?policy)).orValue('') == 'Retain') && ((!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?policy : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.policy\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?policy : oldObject.?spec.?deletion.?policy.or(oldObject.?status.?assignedClass.?template.?deletion.?policy)).orValue('') == 'Retain')) || variables.mayDelete"
          message: changing spec.deletion.policy from Retain takes the right to delete it
          reason: Forbidden
        - expression: "oldObject == null || !(string((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?deletion.?gracePeriod : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.gracePeriod\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?gracePeriod : object.?spec.?deletion.?gracePeriod.or(oldObject.?status.?assignedClass.?template.?deletion.?gracePeriod)).orValue('0s')).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum() < string((!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?gracePeriod : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.gracePeriod\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?gracePeriod : oldObject.?spec.?deletion.?gracePeriod.or(oldObject.?status.?assignedClass.?template.?deletion.?gracePeriod)).orValue('0s')).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum()) || variables.mayDelete"
          message: shortening spec.deletion.gracePeriod takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(has(oldObject.metadata.deletionTimestamp) && !('tenantry.io/tenant' in object.metadata.?finalizers.orValue([])) && ('tenantry.io/tenant' in oldObject.metadata.?finalizers.orValue([]))) || variables.isWorker || variables.mayDelete
          message: removing the finalizer tenantry.io/tenant, which ends a deletion before access has ended, takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !((object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/deletion'].orValue('') && object.metadata.?annotations[?'tenantry.io/deletion'].orValue('') in ["restore"]) || (object.metadata.?annotations[?'tenantry.io/restored-from'].orValue('') != '' && object.metadata.?annotations[?'tenantry.io/restored-from'].orValue('') != oldObject.metadata.?annotations[?'tenantry.io/restored-from'].orValue(''))) || variables.mayCreate
          message: restoring a deleted tenant takes the right to create tenants
          reason: Forbidden
        - expression: oldObject == null || !(size(variables.adopted) > 0 && (object.?spec.?placement != oldObject.?spec.?placement || !sets.contains(variables.adoptedBefore, variables.adopted))) || variables.mayCreate
          message: adopting a namespace takes the right to create tenants
          reason: Forbidden
        - expression: oldObject == null || !((object.?spec.?controlPlane.?apiServer.?image.hasValue() && object.?spec.?controlPlane.?apiServer.?image != oldObject.?spec.?controlPlane.?apiServer.?image) || (object.?spec.?controlPlane.?apiServer.?extraArgs.hasValue() && object.?spec.?controlPlane.?apiServer.?extraArgs != oldObject.?spec.?controlPlane.?apiServer.?extraArgs) || (object.?spec.?controlPlane.?apiServer.?volumeMounts.hasValue() && object.?spec.?controlPlane.?apiServer.?volumeMounts != oldObject.?spec.?controlPlane.?apiServer.?volumeMounts) || (object.?spec.?controlPlane.?controllerManager.?image.hasValue() && object.?spec.?controlPlane.?controllerManager.?image != oldObject.?spec.?controlPlane.?controllerManager.?image) || (object.?spec.?controlPlane.?controllerManager.?extraArgs.hasValue() && object.?spec.?controlPlane.?controllerManager.?extraArgs != oldObject.?spec.?controlPlane.?controllerManager.?extraArgs) || (object.?spec.?controlPlane.?controllerManager.?volumeMounts.hasValue() && object.?spec.?controlPlane.?controllerManager.?volumeMounts != oldObject.?spec.?controlPlane.?controllerManager.?volumeMounts) || (object.?spec.?controlPlane.?scheduler.?image.hasValue() && object.?spec.?controlPlane.?scheduler.?image != oldObject.?spec.?controlPlane.?scheduler.?image) || (object.?spec.?controlPlane.?scheduler.?extraArgs.hasValue() && object.?spec.?controlPlane.?scheduler.?extraArgs != oldObject.?spec.?controlPlane.?scheduler.?extraArgs) || (object.?spec.?controlPlane.?scheduler.?volumeMounts.hasValue() && object.?spec.?controlPlane.?scheduler.?volumeMounts != oldObject.?spec.?controlPlane.?scheduler.?volumeMounts) || (object.?spec.?controlPlane.?kine.?image.hasValue() && object.?spec.?controlPlane.?kine.?image != oldObject.?spec.?controlPlane.?kine.?image) || (object.?spec.?controlPlane.?kine.?extraArgs.hasValue() && object.?spec.?controlPlane.?kine.?extraArgs != oldObject.?spec.?controlPlane.?kine.?extraArgs) || (object.?spec.?controlPlane.?kine.?volumeMounts.hasValue() && object.?spec.?controlPlane.?kine.?volumeMounts != oldObject.?spec.?controlPlane.?kine.?volumeMounts) || (object.?spec.?controlPlane.?konnectivity.?image.hasValue() && object.?spec.?controlPlane.?konnectivity.?image != oldObject.?spec.?controlPlane.?konnectivity.?image) || (object.?spec.?controlPlane.?konnectivity.?extraArgs.hasValue() && object.?spec.?controlPlane.?konnectivity.?extraArgs != oldObject.?spec.?controlPlane.?konnectivity.?extraArgs) || (object.?spec.?controlPlane.?konnectivity.?volumeMounts.hasValue() && object.?spec.?controlPlane.?konnectivity.?volumeMounts != oldObject.?spec.?controlPlane.?konnectivity.?volumeMounts) || (object.?spec.?controlPlane.?konnectivity.?agentImage.hasValue() && object.?spec.?controlPlane.?konnectivity.?agentImage != oldObject.?spec.?controlPlane.?konnectivity.?agentImage) || (object.?spec.?controlPlane.?imageRegistry.hasValue() && object.?spec.?controlPlane.?imageRegistry != oldObject.?spec.?controlPlane.?imageRegistry) || (object.?spec.?controlPlane.?extraContainers.hasValue() && object.?spec.?controlPlane.?extraContainers != oldObject.?spec.?controlPlane.?extraContainers) || (object.?spec.?controlPlane.?extraInitContainers.hasValue() && object.?spec.?controlPlane.?extraInitContainers != oldObject.?spec.?controlPlane.?extraInitContainers) || (object.?spec.?controlPlane.?extraVolumes.hasValue() && object.?spec.?controlPlane.?extraVolumes != oldObject.?spec.?controlPlane.?extraVolumes) || (object.?spec.?controlPlane.?oidc.hasValue() && object.?spec.?controlPlane.?oidc != oldObject.?spec.?controlPlane.?oidc) || (object.?spec.?controlPlane.?admissionPlugins.hasValue() && object.?spec.?controlPlane.?admissionPlugins != oldObject.?spec.?controlPlane.?admissionPlugins) || (object.?spec.?controlPlane.?kubelet.hasValue() && object.?spec.?controlPlane.?kubelet != oldObject.?spec.?controlPlane.?kubelet)) || variables.mayCreate
          message: changing a control plane's images, containers, flags or sign-in takes the right to create tenants
          reason: Forbidden
        - expression: oldObject == null || !(((object.?spec.?controlPlane.?adopt.orValue(false)) && !(oldObject.?spec.?controlPlane.?adopt.orValue(false))) || ((object.?spec.?controlPlane.?takeOver.orValue(false)) && !(oldObject.?spec.?controlPlane.?takeOver.orValue(false)))) || variables.mayCreate
          message: adopting a control plane takes the right to create tenants
          reason: Forbidden
        - expression: "oldObject == null || !(((!(object.?spec.?class.hasValue() ? object.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? object.?spec.?podSecurity : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"podSecurity\"]) ? oldObject.?status.?assignedClass.?template.?podSecurity : object.?spec.?podSecurity.or(oldObject.?status.?assignedClass.?template.?podSecurity)).orValue('') == 'privileged') && !((!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?podSecurity : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"podSecurity\"]) ? oldObject.?status.?assignedClass.?template.?podSecurity : oldObject.?spec.?podSecurity.or(oldObject.?status.?assignedClass.?template.?podSecurity)).orValue('') == 'privileged')) || variables.mayCreate"
          message: "podSecurity: privileged, which reaches the nodes, takes the right to create tenants"
          reason: Forbidden
        - expression: oldObject == null || !(!sets.contains(oldObject.?spec.?namespaces.orValue([]).filter(n, n.?podSecurity.orValue('') == 'privileged').map(n, n.name), object.?spec.?namespaces.orValue([]).filter(n, n.?podSecurity.orValue('') == 'privileged').map(n, n.name))) || variables.mayCreate
          message: "podSecurity: privileged in a namespace, which reaches the nodes, takes the right to create tenants"
          reason: Forbidden
        - expression: oldObject == null || !(object.?spec.?class != oldObject.?spec.?class) || variables.mayDelete
          message: changing spec.class takes the right to delete it
          reason: Forbidden
        - expression: oldObject == null || !(object.?spec.?class != oldObject.?spec.?class) || variables.mayCreate
          message: changing spec.class takes the right to create tenants
          reason: Forbidden
        - expression: "!(oldObject == null ? object.?spec.?expiresAt.hasValue() : object.?spec.?expiresAt.hasValue() && (!oldObject.?spec.?expiresAt.hasValue() || timestamp(object.spec.expiresAt) < timestamp(oldObject.spec.expiresAt))) || variables.mayDelete"
          message: setting spec.expiresAt, or bringing it forward, takes the right to delete it
          reason: Forbidden
        - expression: object.metadata.?ownerReferences.orValue([]).all(o, oldObject != null && o in oldObject.metadata.?ownerReferences.orValue([])) || variables.isWorker || variables.mayDelete
          message: giving it an owner, with which Kubernetes would delete it, takes the right to delete it
          reason: Forbidden
      variables:
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('delete').allowed()
          name: mayDelete
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).check('create').allowed()
          name: mayCreate
        - expression: authorizer.group('tenantry.io').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name).subresource('status').check('update').allowed()
          name: isWorker
        - expression: (dyn(oldObject.?status.?assignedClass.?template.?namespaces.orValue([])) + object.?spec.?namespaces.orValue([])).filter(n, n.?adopt.orValue(false)).map(n, n.name)
          name: adopted
        - expression: (dyn(oldObject.?status.?assignedClass.?template.?namespaces.orValue([])) + oldObject.?spec.?namespaces.orValue([])).filter(n, n.?adopt.orValue(false)).map(n, n.name)
          name: adoptedBefore
  ValidatingAdmissionPolicy/tenant-protection.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-protection.tenantry.io
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - DELETE
            resources:
              - tenants
      validations:
        - expression: "!(!(oldObject.?spec.?class.hasValue() ? oldObject.spec.class != '' : oldObject.?status.?assignedClass.?default.orValue(false)) ? oldObject.?spec.?deletion.?protected : sets.intersects(oldObject.?status.?assignedClass.?locked.orValue([]), [\"deletion\",\"deletion.protected\"]) ? oldObject.?status.?assignedClass.?template.?deletion.?protected : oldObject.?spec.?deletion.?protected.or(oldObject.?status.?assignedClass.?template.?deletion.?protected)).orValue(false)"
          message: this tenant is protected; set spec.deletion.protected to false first
        - expression: request.?options.?propagationPolicy.orValue('') != 'Orphan' && !request.?options.?orphanDependents.orValue(false)
          message: orphaning would not keep its namespaces; set spec.deletion.policy to Retain, then delete it as usual
        - expression: "!oldObject.?status.?phase.hasValue() || has(oldObject.metadata.deletionTimestamp) || 'tenantry.io/tenant' in oldObject.metadata.?finalizers.orValue([])"
          message: its finalizer is missing, so its access would outlive it; use "tenantry delete", or wait for a worker to put the finalizer back
  ValidatingAdmissionPolicy/tenant-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
          name: spec-changed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenants
      validations:
        - expression: "[object].all(self, !has(self.spec) || !has(self.spec.controlPlane) || !has(self.spec.placement) || (!has(self.spec.placement.selector) && (!has(self.spec.placement.clusters) || self.spec.placement.clusters == ['local'])))"
          message: "a control plane runs in the management cluster, and its tenant is in that control plane alone: leave out spec.placement"
        - expression: "[object].all(self, (has(self.spec) && has(self.spec.class) && self.spec.class != '') || (!has(self.spec) || !has(self.spec.access) || [has(self.spec) && has(self.spec.namespaces) ? self.spec.namespaces.map(o, o.name) : [self.metadata.name + '-default']].all(own, self.spec.access.all(a, !has(a.namespaces) || sets.contains(own, a.namespaces)))))"
          message: spec.access[].namespaces must be among the tenant's namespaces
        - expression: "[object].all(self, (has(self.spec) && has(self.spec.class) && self.spec.class != '') || (!has(self.spec) || !has(self.spec.network) || !has(self.spec.network.policies) || self.spec.network.policies.all(p, !has(p.namespace) || (has(self.spec) && has(self.spec.namespaces) ? self.spec.namespaces.exists(o, o.name == p.namespace) : p.namespace == self.metadata.name + '-default'))))"
          message: spec.network.policies[].namespace must be one of the tenant's namespaces
        - expression: "[object].all(self, (has(self.spec) && has(self.spec.class) && self.spec.class != '') || (!has(self.spec) || !has(self.spec.resources) || [has(self.spec) && has(self.spec.namespaces) ? self.spec.namespaces.map(o, o.name) : [self.metadata.name + '-default']].all(own, self.spec.resources.all(r, !has(r.namespaces) || sets.contains(own, r.namespaces)))))"
          message: spec.resources[].namespaces must be among the tenant's namespaces
        - expression: "[object].all(self, (has(self.spec) && has(self.spec.class) && self.spec.class != '') || (self.?spec.?namespaces.orValue([]).filter(n, has(n.quota)).all(n, [n.quota.?min.orValue({}), n.quota.?max.orValue({})].all(m, m.all(k, k in self.?spec.?quota.?hard.orValue({}))))))"
          message: spec.namespaces[].quota bounds a share of spec.quota.hard, so it may name only resources that are there
        - expression: "[object].all(self, (has(self.spec) && has(self.spec.class) && self.spec.class != '') || ([self.?spec.?namespaces.orValue([]).filter(n, has(n.quota))].all(bounded, size(bounded) == 0 || self.?spec.?quota.?hard.orValue({}).all(k, bounded.map(n, quantity(string(n.quota.?min[?k].orValue(dyn(0)))).asApproximateFloat()).sum() <= quantity(string(self.spec.quota.hard[k])).asApproximateFloat() * 1.000000001))))"
          message: the namespaces' quota.min must not add up to more than spec.quota.hard
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.labels) || [v1.labels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.namespaces[].labels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.labels) || [v1.labels].all(self, self.all(k, !k.startsWith('tenantry.io/') && k != 'app.kubernetes.io/managed-by' && k != 'pod-security.kubernetes.io/enforce' && k != 'kubernetes.io/metadata.name'))))))
          message: "spec.namespaces[].labels: these keys are reserved: tenantry.io/*, app.kubernetes.io/managed-by, pod-security.kubernetes.io/enforce, kubernetes.io/metadata.name"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.annotations) || [v1.annotations].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.namespaces[].annotations: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.annotations) || [v1.annotations].all(self, self.all(k, !k.startsWith('tenantry.io/')))))))
          message: "spec.namespaces[].annotations: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || [v1.quota].all(self, !has(self.min) || !has(self.max) || self.min.all(k, !(k in self.max) || quantity(string(self.min[k])).compareTo(quantity(string(self.max[k]))) <= 0))))))
          message: "spec.namespaces[].quota: min must not be above max"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || [v1.quota.min].all(self, self.all(k, size(k) <= 253 && k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*|pods|services|services[.]nodeports|services[.]loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.namespaces[].quota.min: every key must be a resource that a quota can limit, such as requests.cpu, pods or count/jobs.batch"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || [v1.quota.min].all(self, self.all(k, k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|(.*/)?requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*)$') || quantity(string(self[k])).isInteger() || string(self[k]).matches('([.]0*|000m|i|^[+]?[0-9]+([kMGTPE]|[eE][+]?[0-9]+)?)$'))))))))
          message: "spec.namespaces[].quota.min: a count must be a whole number"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.namespaces[].quota.min: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min].all(self, self.all(k, !k.matches('^((requests|limits)[.])?counts?/') || k.matches('^count/(configmaps|endpoints|limitranges|persistentvolumeclaims|pods|podtemplates|replicationcontrollers|resourcequotas|secrets|serviceaccounts|services|[a-z]+s[.](apps|autoscaling|batch|policy)|[-a-z0-9]+([.][-a-z0-9]+){2,})$'))))))))"
          message: "spec.namespaces[].quota.min: a key would have no effect: count objects of a namespaced kind as count/PLURAL.GROUP, in lower case, such as count/deployments.apps or count/secrets"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min].all(self, self.all(k, !k.matches('storageclass[^/]*/|/(requests[.]storage|persistentvolumeclaims)$') || k.matches('^count/|[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)$'))))))))"
          message: "spec.namespaces[].quota.min: a key would have no effect: limit a storage class as CLASS.storageclass.storage.k8s.io/requests.storage or CLASS.storageclass.storage.k8s.io/persistentvolumeclaims"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min].all(self, self.all(k, !k.matches('deviceclass[^/]*/') || k.matches('[.]deviceclass[.]resource[.]k8s[.]io/devices$|^((requests|limits)[.])?deviceclass[.]resource[.]kubernetes[.]io/'))))))))"
          message: "spec.namespaces[].quota.min: a key would have no effect: limit a device class as CLASS.deviceclass.resource.k8s.io/devices"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min].all(self, self.all(k, !k.matches('^[^./]*/|^(request|limit|(requests|limits)[.](requests|limits))[.]|kubernetes[.]io/') || k.matches('^count/|deviceclass[.]resource[.]kubernetes[.]io/|[.]storageclass[.]'))))))))"
          message: "spec.namespaces[].quota.min: a key would have no effect: limit an extended resource as requests.DOMAIN/NAME, such as requests.nvidia.com/gpu, outside kubernetes.io"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || v1.quota.min.all(v2, [v1.quota.min[v2]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.namespaces[].quota.min[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.min) || v1.quota.min.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.min[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.namespaces[].quota.min[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || [v1.quota.max].all(self, self.all(k, size(k) <= 253 && k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*|pods|services|services[.]nodeports|services[.]loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.namespaces[].quota.max: every key must be a resource that a quota can limit, such as requests.cpu, pods or count/jobs.batch"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || [v1.quota.max].all(self, self.all(k, k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|(.*/)?requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*)$') || quantity(string(self[k])).isInteger() || string(self[k]).matches('([.]0*|000m|i|^[+]?[0-9]+([kMGTPE]|[eE][+]?[0-9]+)?)$'))))))))
          message: "spec.namespaces[].quota.max: a count must be a whole number"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.namespaces[].quota.max: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max].all(self, self.all(k, !k.matches('^((requests|limits)[.])?counts?/') || k.matches('^count/(configmaps|endpoints|limitranges|persistentvolumeclaims|pods|podtemplates|replicationcontrollers|resourcequotas|secrets|serviceaccounts|services|[a-z]+s[.](apps|autoscaling|batch|policy)|[-a-z0-9]+([.][-a-z0-9]+){2,})$'))))))))"
          message: "spec.namespaces[].quota.max: a key would have no effect: count objects of a namespaced kind as count/PLURAL.GROUP, in lower case, such as count/deployments.apps or count/secrets"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max].all(self, self.all(k, !k.matches('storageclass[^/]*/|/(requests[.]storage|persistentvolumeclaims)$') || k.matches('^count/|[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)$'))))))))"
          message: "spec.namespaces[].quota.max: a key would have no effect: limit a storage class as CLASS.storageclass.storage.k8s.io/requests.storage or CLASS.storageclass.storage.k8s.io/persistentvolumeclaims"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max].all(self, self.all(k, !k.matches('deviceclass[^/]*/') || k.matches('[.]deviceclass[.]resource[.]k8s[.]io/devices$|^((requests|limits)[.])?deviceclass[.]resource[.]kubernetes[.]io/'))))))))"
          message: "spec.namespaces[].quota.max: a key would have no effect: limit a device class as CLASS.deviceclass.resource.k8s.io/devices"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max].all(self, self.all(k, !k.matches('^[^./]*/|^(request|limit|(requests|limits)[.](requests|limits))[.]|kubernetes[.]io/') || k.matches('^count/|deviceclass[.]resource[.]kubernetes[.]io/|[.]storageclass[.]'))))))))"
          message: "spec.namespaces[].quota.max: a key would have no effect: limit an extended resource as requests.DOMAIN/NAME, such as requests.nvidia.com/gpu, outside kubernetes.io"
        - expression: (!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || v1.quota.max.all(v2, [v1.quota.max[v2]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.namespaces[].quota.max[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.namespaces) || object.spec.namespaces.all(v1, (!has(v1.quota) || (!has(v1.quota.max) || v1.quota.max.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?namespaces == oldObject.?spec.?namespaces) || [v1.quota.max[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.namespaces[].quota.max[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.access) || object.spec.access.all(v1, (!has(v1.subjects) || v1.subjects.all(v2, [v2].all(self, self.kind == 'ServiceAccount' || !has(self.namespace)))))))
          message: "spec.access[].subjects[]: a User or Group takes no namespace"
        - expression: (!has(object.spec) || (!has(object.spec.access) || object.spec.access.all(v1, (!has(v1.subjects) || v1.subjects.all(v2, [v2].all(self, self.kind != 'ServiceAccount' || ((!has(self.apiGroup) || self.apiGroup == '') && !format.dns1123Subdomain().validate(self.name).hasValue())))))))
          message: "spec.access[].subjects[]: a ServiceAccount has no apiGroup, and its name is lower-case letters, digits, dashes and dots"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || [object.spec.quota.hard].all(self, self.all(k, size(k) <= 253 && k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*|pods|services|services[.]nodeports|services[.]loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))
          message: "spec.quota.hard: every key must be a resource that a quota can limit, such as requests.cpu, pods or count/jobs.batch"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || [object.spec.quota.hard].all(self, self.all(k, k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|(.*/)?requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*)$') || quantity(string(self[k])).isInteger() || string(self[k]).matches('([.]0*|000m|i|^[+]?[0-9]+([kMGTPE]|[eE][+]?[0-9]+)?)$'))))))
          message: "spec.quota.hard: a count must be a whole number"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))"
          message: "spec.quota.hard: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard].all(self, self.all(k, !k.matches('^((requests|limits)[.])?counts?/') || k.matches('^count/(configmaps|endpoints|limitranges|persistentvolumeclaims|pods|podtemplates|replicationcontrollers|resourcequotas|secrets|serviceaccounts|services|[a-z]+s[.](apps|autoscaling|batch|policy)|[-a-z0-9]+([.][-a-z0-9]+){2,})$'))))))"
          message: "spec.quota.hard: a key would have no effect: count objects of a namespaced kind as count/PLURAL.GROUP, in lower case, such as count/deployments.apps or count/secrets"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard].all(self, self.all(k, !k.matches('storageclass[^/]*/|/(requests[.]storage|persistentvolumeclaims)$') || k.matches('^count/|[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)$'))))))"
          message: "spec.quota.hard: a key would have no effect: limit a storage class as CLASS.storageclass.storage.k8s.io/requests.storage or CLASS.storageclass.storage.k8s.io/persistentvolumeclaims"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard].all(self, self.all(k, !k.matches('deviceclass[^/]*/') || k.matches('[.]deviceclass[.]resource[.]k8s[.]io/devices$|^((requests|limits)[.])?deviceclass[.]resource[.]kubernetes[.]io/'))))))"
          message: "spec.quota.hard: a key would have no effect: limit a device class as CLASS.deviceclass.resource.k8s.io/devices"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard].all(self, self.all(k, !k.matches('^[^./]*/|^(request|limit|(requests|limits)[.](requests|limits))[.]|kubernetes[.]io/') || k.matches('^count/|deviceclass[.]resource[.]kubernetes[.]io/|[.]storageclass[.]'))))))"
          message: "spec.quota.hard: a key would have no effect: limit an extended resource as requests.DOMAIN/NAME, such as requests.nvidia.com/gpu, outside kubernetes.io"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || object.spec.quota.hard.all(v1, [object.spec.quota.hard[v1]].all(self, type(self) == string || self >= 0)))))
          message: "spec.quota.hard[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.hard) || object.spec.quota.hard.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?hard == oldObject.?spec.?quota.?hard) || [object.spec.quota.hard[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))"
          message: "spec.quota.hard[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.scopeSelector) || (!has(v1.scopeSelector.matchExpressions) || v1.scopeSelector.matchExpressions.all(v2, [v2].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))))
          message: "spec.quota.scoped[].scopeSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || [v1.hard].all(self, self.all(k, size(k) <= 253 && k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*|pods|services|services[.]nodeports|services[.]loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.quota.scoped[].hard: every key must be a resource that a quota can limit, such as requests.cpu, pods or count/jobs.batch"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || [v1.hard].all(self, self.all(k, k.matches('^((requests[.]|limits[.])?(cpu|memory|ephemeral-storage)|(.*/)?requests[.]storage|(requests[.])?hugepages-[0-9]+[A-Za-z]*)$') || quantity(string(self[k])).isInteger() || string(self[k]).matches('([.]0*|000m|i|^[+]?[0-9]+([kMGTPE]|[eE][+]?[0-9]+)?)$'))))))))
          message: "spec.quota.scoped[].hard: a count must be a whole number"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.quota.scoped[].hard: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard].all(self, self.all(k, !k.matches('^((requests|limits)[.])?counts?/') || k.matches('^count/(configmaps|endpoints|limitranges|persistentvolumeclaims|pods|podtemplates|replicationcontrollers|resourcequotas|secrets|serviceaccounts|services|[a-z]+s[.](apps|autoscaling|batch|policy)|[-a-z0-9]+([.][-a-z0-9]+){2,})$'))))))))"
          message: "spec.quota.scoped[].hard: a key would have no effect: count objects of a namespaced kind as count/PLURAL.GROUP, in lower case, such as count/deployments.apps or count/secrets"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard].all(self, self.all(k, !k.matches('storageclass[^/]*/|/(requests[.]storage|persistentvolumeclaims)$') || k.matches('^count/|[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)$'))))))))"
          message: "spec.quota.scoped[].hard: a key would have no effect: limit a storage class as CLASS.storageclass.storage.k8s.io/requests.storage or CLASS.storageclass.storage.k8s.io/persistentvolumeclaims"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard].all(self, self.all(k, !k.matches('deviceclass[^/]*/') || k.matches('[.]deviceclass[.]resource[.]k8s[.]io/devices$|^((requests|limits)[.])?deviceclass[.]resource[.]kubernetes[.]io/'))))))))"
          message: "spec.quota.scoped[].hard: a key would have no effect: limit a device class as CLASS.deviceclass.resource.k8s.io/devices"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard].all(self, self.all(k, !k.matches('^[^./]*/|^(request|limit|(requests|limits)[.](requests|limits))[.]|kubernetes[.]io/') || k.matches('^count/|deviceclass[.]resource[.]kubernetes[.]io/|[.]storageclass[.]'))))))))"
          message: "spec.quota.scoped[].hard: a key would have no effect: limit an extended resource as requests.DOMAIN/NAME, such as requests.nvidia.com/gpu, outside kubernetes.io"
        - expression: (!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || v1.hard.all(v2, [v1.hard[v2]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.quota.scoped[].hard[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.quota) || (!has(object.spec.quota.scoped) || object.spec.quota.scoped.all(v1, (!has(v1.hard) || v1.hard.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?quota.?scoped == oldObject.?spec.?quota.?scoped) || [v1.hard[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.quota.scoped[].hard[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.min) || !has(self.defaultRequest) || self.min.all(k, !(k in self.defaultRequest) || quantity(string(self.min[k])).compareTo(quantity(string(self.defaultRequest[k]))) <= 0)))))
          message: "spec.limits[]: min must not be above defaultRequest"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.min) || !has(self.default) || self.min.all(k, !(k in self.default) || quantity(string(self.min[k])).compareTo(quantity(string(self.default[k]))) <= 0)))))
          message: "spec.limits[]: min must not be above default"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.min) || !has(self.max) || self.min.all(k, !(k in self.max) || quantity(string(self.min[k])).compareTo(quantity(string(self.max[k]))) <= 0)))))
          message: "spec.limits[]: min must not be above max"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.defaultRequest) || !has(self.default) || self.defaultRequest.all(k, !(k in self.default) || quantity(string(self.defaultRequest[k])).compareTo(quantity(string(self.default[k]))) <= 0)))))
          message: "spec.limits[]: defaultRequest must not be above default"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.defaultRequest) || !has(self.max) || self.defaultRequest.all(k, !(k in self.max) || quantity(string(self.defaultRequest[k])).compareTo(quantity(string(self.max[k]))) <= 0)))))
          message: "spec.limits[]: defaultRequest must not be above max"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, !has(self.default) || !has(self.max) || self.default.all(k, !(k in self.max) || quantity(string(self.default[k])).compareTo(quantity(string(self.max[k]))) <= 0)))))
          message: "spec.limits[]: default must not be above max"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, self.type != 'Pod' || !(has(self.default) || has(self.defaultRequest))))))
          message: "spec.limits[]: a limit of type Pod takes no default or defaultRequest"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, [v1].all(self, self.type != 'PersistentVolumeClaim' || (has(self.min) && 'storage' in self.min) || (has(self.max) && 'storage' in self.max)))))
          message: "spec.limits[]: a limit of type PersistentVolumeClaim needs min.storage or max.storage"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, self.type == 'PersistentVolumeClaim' || [self.?min.orValue({}), self.?defaultRequest.orValue({}), self.?default.orValue({}), self.?max.orValue({}), self.?maxLimitRequestRatio.orValue({})].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$')))))))"
          message: "spec.limits[]: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, self.type == 'PersistentVolumeClaim' || [self.?min.orValue({}), self.?defaultRequest.orValue({}), self.?default.orValue({}), self.?max.orValue({}), self.?maxLimitRequestRatio.orValue({})].all(self, self.all(k, !k.matches('^storage$')))))))"
          message: "spec.limits[]: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, self.type == 'PersistentVolumeClaim' || [self.?min.orValue({}), self.?defaultRequest.orValue({}), self.?default.orValue({}), self.?max.orValue({}), self.?maxLimitRequestRatio.orValue({})].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]')))))))"
          message: "spec.limits[]: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, self.type != 'PersistentVolumeClaim' || ([self.?min.orValue({}), self.?max.orValue({})].all(m, m.all(k, k == 'storage')) && [self.?default.orValue({}), self.?defaultRequest.orValue({}), self.?maxLimitRequestRatio.orValue({})].all(m, size(m) == 0))))))"
          message: "spec.limits[]: a limit of type PersistentVolumeClaim takes only min.storage and max.storage"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, !has(self.maxLimitRequestRatio) || self.maxLimitRequestRatio.all(k, [quantity(string(self.maxLimitRequestRatio[k])).asApproximateFloat()].all(r, r * 1.000000001 >= 1.0 && (!self.?min[?k].hasValue() || !self.?max[?k].hasValue() || r * quantity(string(self.min[k])).asApproximateFloat() <= quantity(string(self.max[k])).asApproximateFloat() * 1.000000001)))))))"
          message: "spec.limits[]: maxLimitRequestRatio must be at least 1, and at most max divided by min"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1].all(self, !has(self.defaultRequest) || self.defaultRequest.all(k, !k.matches('^hugepages-|/') || k.contains('kubernetes.io/') || quantity(string(self.defaultRequest[k])).compareTo(quantity(string(self.?default[?k].orValue(self.?max[?k].orValue(self.defaultRequest[k]))))) == 0)))))"
          message: "spec.limits[]: for huge pages and extended resources, defaultRequest must equal default, or max if there is no default"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.min) || [v1.min].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$')))))))
          message: "spec.limits[].min: every key must be a resource such as cpu, memory or storage"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.min) || v1.min.all(v2, [v1.min[v2]].all(self, type(self) == string || self >= 0))))))
          message: "spec.limits[].min[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.min) || v1.min.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1.min[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991))))))"
          message: "spec.limits[].min[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.defaultRequest) || [v1.defaultRequest].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$')))))))
          message: "spec.limits[].defaultRequest: every key must be a resource such as cpu, memory or storage"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.defaultRequest) || v1.defaultRequest.all(v2, [v1.defaultRequest[v2]].all(self, type(self) == string || self >= 0))))))
          message: "spec.limits[].defaultRequest[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.defaultRequest) || v1.defaultRequest.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1.defaultRequest[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991))))))"
          message: "spec.limits[].defaultRequest[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.default) || [v1.default].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$')))))))
          message: "spec.limits[].default: every key must be a resource such as cpu, memory or storage"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.default) || v1.default.all(v2, [v1.default[v2]].all(self, type(self) == string || self >= 0))))))
          message: "spec.limits[].default[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.default) || v1.default.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1.default[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991))))))"
          message: "spec.limits[].default[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.max) || [v1.max].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$')))))))
          message: "spec.limits[].max: every key must be a resource such as cpu, memory or storage"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.max) || v1.max.all(v2, [v1.max[v2]].all(self, type(self) == string || self >= 0))))))
          message: "spec.limits[].max[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.max) || v1.max.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1.max[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991))))))"
          message: "spec.limits[].max[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.maxLimitRequestRatio) || [v1.maxLimitRequestRatio].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$')))))))
          message: "spec.limits[].maxLimitRequestRatio: every key must be a resource such as cpu, memory or storage"
        - expression: (!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.maxLimitRequestRatio) || v1.maxLimitRequestRatio.all(v2, [v1.maxLimitRequestRatio[v2]].all(self, type(self) == string || self >= 0))))))
          message: "spec.limits[].maxLimitRequestRatio[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.limits) || object.spec.limits.all(v1, (!has(v1.maxLimitRequestRatio) || v1.maxLimitRequestRatio.all(v2, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?limits == oldObject.?spec.?limits) || [v1.maxLimitRequestRatio[v2]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991))))))"
          message: "spec.limits[].maxLimitRequestRatio[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || [object.spec.network.policies].all(self, self.all(a, self.exists_one(b, a.name == b.name && (!has(a.namespace) || !has(b.namespace) || a.namespace == b.namespace)))))))
          message: "spec.network.policies: two policies of one name would meet in a namespace"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.labels) || [v1.labels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))
          message: "spec.network.policies[].labels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.labels) || [v1.labels].all(self, self.all(k, !k.startsWith('tenantry.io/') && k != 'app.kubernetes.io/managed-by')))))))
          message: "spec.network.policies[].labels: these keys are reserved: tenantry.io/*, app.kubernetes.io/managed-by"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.annotations) || [v1.annotations].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))
          message: "spec.network.policies[].annotations: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.annotations) || [v1.annotations].all(self, self.all(k, !k.startsWith('tenantry.io/'))))))))
          message: "spec.network.policies[].annotations: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.podSelector) || (!has(v1.spec.podSelector.matchLabels) || [v1.spec.podSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))))
          message: "spec.network.policies[].spec.podSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.podSelector) || (!has(v1.spec.podSelector.matchExpressions) || v1.spec.podSelector.matchExpressions.all(v2, [v2].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))))))
          message: "spec.network.policies[].spec.podSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, [v3].all(self, has(self.ipBlock) != (has(self.podSelector) || has(self.namespaceSelector))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[]: a peer is either an ipBlock or selectors; write {} for a selector that matches everything"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.podSelector) || (!has(v3.podSelector.matchLabels) || [v3.podSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].podSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.podSelector) || (!has(v3.podSelector.matchExpressions) || v3.podSelector.matchExpressions.all(v4, [v4].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].podSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.namespaceSelector) || (!has(v3.namespaceSelector.matchLabels) || [v3.namespaceSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].namespaceSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.namespaceSelector) || (!has(v3.namespaceSelector.matchExpressions) || v3.namespaceSelector.matchExpressions.all(v4, [v4].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].namespaceSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.ipBlock) || [v3.ipBlock].all(self, !has(self.except) || self.except.all(e, cidr(self.cidr).containsCIDR(e) && cidr(e).prefixLength() > cidr(self.cidr).prefixLength()))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].ipBlock: each exception must lie strictly inside the range"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.ipBlock) || (!has(v3.ipBlock.cidr) || [v3.ipBlock.cidr].all(self, isCIDR(self)))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].ipBlock.cidr: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.from) || v2.from.all(v3, (!has(v3.ipBlock) || (!has(v3.ipBlock.except) || v3.ipBlock.except.all(v4, [v4].all(self, isCIDR(self))))))))))))))
          message: "spec.network.policies[].spec.ingress[].from[].ipBlock.except[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.ports) || v2.ports.all(v3, [v3].all(self, !has(self.endPort) || (has(self.port) && type(self.port) == int && self.port <= self.endPort)))))))))))
          message: "spec.network.policies[].spec.ingress[].ports[]: endPort needs a numeric port that is not above it"
        - expression: "(!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.ingress) || v1.spec.ingress.all(v2, (!has(v2.ports) || v2.ports.all(v3, (!has(v3.port) || [v3.port].all(self, type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 15)))))))))))"
          message: "spec.network.policies[].spec.ingress[].ports[].port: must be a number from 1 to 65535 (unquoted) or a port name of at most 15 characters"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, [v3].all(self, has(self.ipBlock) != (has(self.podSelector) || has(self.namespaceSelector))))))))))))
          message: "spec.network.policies[].spec.egress[].to[]: a peer is either an ipBlock or selectors; write {} for a selector that matches everything"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.podSelector) || (!has(v3.podSelector.matchLabels) || [v3.podSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].podSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.podSelector) || (!has(v3.podSelector.matchExpressions) || v3.podSelector.matchExpressions.all(v4, [v4].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].podSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.namespaceSelector) || (!has(v3.namespaceSelector.matchLabels) || [v3.namespaceSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].namespaceSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.namespaceSelector) || (!has(v3.namespaceSelector.matchExpressions) || v3.namespaceSelector.matchExpressions.all(v4, [v4].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0))))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].namespaceSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.ipBlock) || [v3.ipBlock].all(self, !has(self.except) || self.except.all(e, cidr(self.cidr).containsCIDR(e) && cidr(e).prefixLength() > cidr(self.cidr).prefixLength()))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].ipBlock: each exception must lie strictly inside the range"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.ipBlock) || (!has(v3.ipBlock.cidr) || [v3.ipBlock.cidr].all(self, isCIDR(self)))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].ipBlock.cidr: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.to) || v2.to.all(v3, (!has(v3.ipBlock) || (!has(v3.ipBlock.except) || v3.ipBlock.except.all(v4, [v4].all(self, isCIDR(self))))))))))))))
          message: "spec.network.policies[].spec.egress[].to[].ipBlock.except[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.ports) || v2.ports.all(v3, [v3].all(self, !has(self.endPort) || (has(self.port) && type(self.port) == int && self.port <= self.endPort)))))))))))
          message: "spec.network.policies[].spec.egress[].ports[]: endPort needs a numeric port that is not above it"
        - expression: "(!has(object.spec) || (!has(object.spec.network) || (!has(object.spec.network.policies) || object.spec.network.policies.all(v1, (!has(v1.spec) || (!has(v1.spec.egress) || v1.spec.egress.all(v2, (!has(v2.ports) || v2.ports.all(v3, (!has(v3.port) || [v3.port].all(self, type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 15)))))))))))"
          message: "spec.network.policies[].spec.egress[].ports[].port: must be a number from 1 to 65535 (unquoted) or a port name of at most 15 characters"
        - expression: (!has(object.spec) || (!has(object.spec.allowed) || (!has(object.spec.allowed.externalIPs) || object.spec.allowed.externalIPs.all(v1, [v1].all(self, isIP(self) || isCIDR(self))))))
          message: "spec.allowed.externalIPs[]: must be an address such as 192.0.2.7, or a range such as 192.0.2.0/28"
        - expression: (!has(object.spec) || (!has(object.spec.placement) || (!has(object.spec.placement.selector) || (!has(object.spec.placement.selector.matchLabels) || [object.spec.placement.selector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.placement.selector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.placement) || (!has(object.spec.placement.selector) || (!has(object.spec.placement.selector.matchExpressions) || object.spec.placement.selector.matchExpressions.all(v1, [v1].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))
          message: "spec.placement.selector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.selfService) || (!has(object.spec.selfService.allowedLabels) || object.spec.selfService.allowedLabels.all(v1, [v1].all(self, !self.matches('^([^/]+[.])?(tenantry|kubernetes|k8s|openshift)[.]io/') || (self.startsWith('app.kubernetes.io/') && self != 'app.kubernetes.io/managed-by'))))))
          message: "spec.selfService.allowedLabels[]: can't be allowed: Tenantry or Kubernetes acts on that key"
        - expression: (!has(object.spec) || (!has(object.spec.selfService) || (!has(object.spec.selfService.allowedAnnotations) || object.spec.selfService.allowedAnnotations.all(v1, [v1].all(self, !self.matches('^([^/]+[.])?(tenantry|kubernetes|k8s|openshift)[.]io/') || (self.startsWith('app.kubernetes.io/') && self != 'app.kubernetes.io/managed-by'))))))
          message: "spec.selfService.allowedAnnotations[]: can't be allowed: Tenantry or Kubernetes acts on that key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.backup) || (!has(object.spec.controlPlane.backup.schedule) || [object.spec.controlPlane.backup.schedule].all(self, self.matches('^(@(hourly|daily|weekly|monthly)|([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?(,([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?)* +([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?(,([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?)* +(([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?)* +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +[*]|[*] +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?(,([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?)*))$'))))))
          message: 'spec.controlPlane.backup.schedule: must be five cron fields (minute 0-59, hour 0-23, day, month, weekday) such as "0 3 * * 1-5", with * for the day or the weekday, or @hourly, @daily, @weekly or @monthly'
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.backup) || (!has(object.spec.controlPlane.backup.schedule) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?backup.?schedule == oldObject.?spec.?controlPlane.?backup.?schedule) || [object.spec.controlPlane.backup.schedule].all(self, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : self in [oldObject.?spec.?controlPlane.?backup.?schedule.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?sleep.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?wake.orValue('')]) || self.startsWith('@') || [self.split(' ').filter(f, f != '').map(f, f.split(',').map(p, p.split('/')).map(p, [p[0].split('-').map(v, v == '*' ? 1 : v.matches('^[0-9]') ? int(v) : {\"jan\":1,\"feb\":2,\"mar\":3,\"apr\":4,\"may\":5,\"jun\":6,\"jul\":7,\"aug\":8,\"sep\":9,\"oct\":10,\"nov\":11,\"dec\":12,\"sun\":0,\"mon\":1,\"tue\":2,\"wed\":3,\"thu\":4,\"fri\":5,\"sat\":6}[v.lowerAscii()])].map(b, [b[0], size(b) > 1 ? b[1] : (size(p) > 1 || p[0] == '*') && b[0] < 12 ? 12 : b[0], size(p) > 1 ? int(p[1]) : 1])[0]))].all(c, c.all(f, f.all(r, r[0] <= r[1])) && [[1,31],[2,29],[3,31],[4,30],[5,31],[6,30],[7,31],[8,31],[9,30],[10,31],[11,30],[12,31]].exists(m, c[3].exists(r, m[0] >= r[0] && m[0] <= r[1] && (m[0] - r[0]) % r[2] == 0) && c[2].exists(r, r[0] <= m[1]))))))))"
          message: "spec.controlPlane.backup.schedule: would never fire: none of its months has such a day, or a range ends before it begins (Sunday is 0 or 7)"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.backup) || (!has(object.spec.controlPlane.backup.timeZone) || [object.spec.controlPlane.backup.timeZone].all(self, self.matches('^[A-Z]') && timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0)))))
          message: "spec.controlPlane.backup.timeZone: must be the name of a time zone, such as Europe/Berlin or UTC"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.backup) || (!has(object.spec.controlPlane.backup.timeZone) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?backup.?timeZone == oldObject.?spec.?controlPlane.?backup.?timeZone) || [object.spec.controlPlane.backup.timeZone].all(self, self != 'Local')))))"
          message: "spec.controlPlane.backup.timeZone: Local would be whatever zone the server is in"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.sleep) || [object.spec.controlPlane.hibernation.sleep].all(self, self.matches('^(@(hourly|daily|weekly|monthly)|([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?(,([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?)* +([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?(,([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?)* +(([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?)* +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +[*]|[*] +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?(,([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?)*))$'))))))
          message: 'spec.controlPlane.hibernation.sleep: must be five cron fields (minute 0-59, hour 0-23, day, month, weekday) such as "0 3 * * 1-5", with * for the day or the weekday, or @hourly, @daily, @weekly or @monthly'
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.sleep) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?hibernation.?sleep == oldObject.?spec.?controlPlane.?hibernation.?sleep) || [object.spec.controlPlane.hibernation.sleep].all(self, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : self in [oldObject.?spec.?controlPlane.?backup.?schedule.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?sleep.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?wake.orValue('')]) || self.startsWith('@') || [self.split(' ').filter(f, f != '').map(f, f.split(',').map(p, p.split('/')).map(p, [p[0].split('-').map(v, v == '*' ? 1 : v.matches('^[0-9]') ? int(v) : {\"jan\":1,\"feb\":2,\"mar\":3,\"apr\":4,\"may\":5,\"jun\":6,\"jul\":7,\"aug\":8,\"sep\":9,\"oct\":10,\"nov\":11,\"dec\":12,\"sun\":0,\"mon\":1,\"tue\":2,\"wed\":3,\"thu\":4,\"fri\":5,\"sat\":6}[v.lowerAscii()])].map(b, [b[0], size(b) > 1 ? b[1] : (size(p) > 1 || p[0] == '*') && b[0] < 12 ? 12 : b[0], size(p) > 1 ? int(p[1]) : 1])[0]))].all(c, c.all(f, f.all(r, r[0] <= r[1])) && [[1,31],[2,29],[3,31],[4,30],[5,31],[6,30],[7,31],[8,31],[9,30],[10,31],[11,30],[12,31]].exists(m, c[3].exists(r, m[0] >= r[0] && m[0] <= r[1] && (m[0] - r[0]) % r[2] == 0) && c[2].exists(r, r[0] <= m[1]))))))))"
          message: "spec.controlPlane.hibernation.sleep: would never fire: none of its months has such a day, or a range ends before it begins (Sunday is 0 or 7)"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.wake) || [object.spec.controlPlane.hibernation.wake].all(self, self.matches('^(@(hourly|daily|weekly|monthly)|([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?(,([*]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]?)?)* +([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?(,([*]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]?)?)* +(([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]?)?)* +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +[*]|[*] +([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?(,([*]|(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec)(-(0?[1-9]|1[0-2]|Jan|JAN|jan|Feb|FEB|feb|Mar|MAR|mar|Apr|APR|apr|May|MAY|may|Jun|JUN|jun|Jul|JUL|jul|Aug|AUG|aug|Sep|SEP|sep|Oct|OCT|oct|Nov|NOV|nov|Dec|DEC|dec))?)(/[1-9][0-9]?)?)* +([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?(,([*]|([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat)(-([0-7]|Sun|SUN|sun|Mon|MON|mon|Tue|TUE|tue|Wed|WED|wed|Thu|THU|thu|Fri|FRI|fri|Sat|SAT|sat))?)(/[1-9][0-9]?)?)*))$'))))))
          message: 'spec.controlPlane.hibernation.wake: must be five cron fields (minute 0-59, hour 0-23, day, month, weekday) such as "0 3 * * 1-5", with * for the day or the weekday, or @hourly, @daily, @weekly or @monthly'
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.wake) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?hibernation.?wake == oldObject.?spec.?controlPlane.?hibernation.?wake) || [object.spec.controlPlane.hibernation.wake].all(self, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : self in [oldObject.?spec.?controlPlane.?backup.?schedule.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?sleep.orValue(''), oldObject.?spec.?controlPlane.?hibernation.?wake.orValue('')]) || self.startsWith('@') || [self.split(' ').filter(f, f != '').map(f, f.split(',').map(p, p.split('/')).map(p, [p[0].split('-').map(v, v == '*' ? 1 : v.matches('^[0-9]') ? int(v) : {\"jan\":1,\"feb\":2,\"mar\":3,\"apr\":4,\"may\":5,\"jun\":6,\"jul\":7,\"aug\":8,\"sep\":9,\"oct\":10,\"nov\":11,\"dec\":12,\"sun\":0,\"mon\":1,\"tue\":2,\"wed\":3,\"thu\":4,\"fri\":5,\"sat\":6}[v.lowerAscii()])].map(b, [b[0], size(b) > 1 ? b[1] : (size(p) > 1 || p[0] == '*') && b[0] < 12 ? 12 : b[0], size(p) > 1 ? int(p[1]) : 1])[0]))].all(c, c.all(f, f.all(r, r[0] <= r[1])) && [[1,31],[2,29],[3,31],[4,30],[5,31],[6,30],[7,31],[8,31],[9,30],[10,31],[11,30],[12,31]].exists(m, c[3].exists(r, m[0] >= r[0] && m[0] <= r[1] && (m[0] - r[0]) % r[2] == 0) && c[2].exists(r, r[0] <= m[1]))))))))"
          message: "spec.controlPlane.hibernation.wake: would never fire: none of its months has such a day, or a range ends before it begins (Sunday is 0 or 7)"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.timeZone) || [object.spec.controlPlane.hibernation.timeZone].all(self, self.matches('^[A-Z]') && timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0)))))
          message: "spec.controlPlane.hibernation.timeZone: must be the name of a time zone, such as Europe/Berlin or UTC"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.hibernation) || (!has(object.spec.controlPlane.hibernation.timeZone) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?hibernation.?timeZone == oldObject.?spec.?controlPlane.?hibernation.?timeZone) || [object.spec.controlPlane.hibernation.timeZone].all(self, self != 'Local')))))"
          message: "spec.controlPlane.hibernation.timeZone: Local would be whatever zone the server is in"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.address) || [object.spec.controlPlane.service.address].all(self, isIP(self) || self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'))))))
          message: "spec.controlPlane.service.address: must be an IP address or a lower-case host name, with no scheme or port"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.sourceRanges) || object.spec.controlPlane.service.sourceRanges.all(v1, [v1].all(self, isCIDR(self)))))))
          message: "spec.controlPlane.service.sourceRanges[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.labels) || [object.spec.controlPlane.service.labels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.controlPlane.service.labels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.labels) || [object.spec.controlPlane.service.labels].all(self, self.all(k, !k.startsWith('tenantry.io/')))))))
          message: "spec.controlPlane.service.labels: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.annotations) || [object.spec.controlPlane.service.annotations].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.controlPlane.service.annotations: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.service) || (!has(object.spec.controlPlane.service.annotations) || [object.spec.controlPlane.service.annotations].all(self, self.all(k, !k.startsWith('tenantry.io/')))))))
          message: "spec.controlPlane.service.annotations: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.route) || (!has(object.spec.controlPlane.route.labels) || [object.spec.controlPlane.route.labels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.controlPlane.route.labels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.route) || (!has(object.spec.controlPlane.route.labels) || [object.spec.controlPlane.route.labels].all(self, self.all(k, !k.startsWith('tenantry.io/')))))))
          message: "spec.controlPlane.route.labels: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.route) || (!has(object.spec.controlPlane.route.annotations) || [object.spec.controlPlane.route.annotations].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.controlPlane.route.annotations: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.route) || (!has(object.spec.controlPlane.route.annotations) || [object.spec.controlPlane.route.annotations].all(self, self.all(k, !k.startsWith('tenantry.io/')))))))
          message: "spec.controlPlane.route.annotations: these keys are reserved: tenantry.io/*"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.certSANs) || object.spec.controlPlane.certSANs.all(v1, [v1].all(self, isIP(self) || self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'))))))
          message: "spec.controlPlane.certSANs[]: must be an IP address or a lower-case host name, with no scheme or port"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.certificateLifetime) || [object.spec.controlPlane.certificateLifetime].all(self, [self.findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum()].all(s, s >= 60 && s <= 315360000)))))"
          message: "spec.controlPlane.certificateLifetime: must be from 1m to 3650d"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.network) || (!has(object.spec.controlPlane.network.serviceCidrs) || [object.spec.controlPlane.network.serviceCidrs].all(self, !self[0].contains(':') && (size(self) == 1 || self[1].contains(':')))))))
          message: "spec.controlPlane.network.serviceCidrs: give an IPv4 range, and for dual stack an IPv6 range after it"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.network) || (!has(object.spec.controlPlane.network.serviceCidrs) || object.spec.controlPlane.network.serviceCidrs.all(v1, [v1].all(self, isCIDR(self)))))))
          message: "spec.controlPlane.network.serviceCidrs[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.network) || (!has(object.spec.controlPlane.network.podCidrs) || [object.spec.controlPlane.network.podCidrs].all(self, !self[0].contains(':') && (size(self) == 1 || self[1].contains(':')))))))
          message: "spec.controlPlane.network.podCidrs: give an IPv4 range, and for dual stack an IPv6 range after it"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.network) || (!has(object.spec.controlPlane.network.podCidrs) || object.spec.controlPlane.network.podCidrs.all(v1, [v1].all(self, isCIDR(self)))))))
          message: "spec.controlPlane.network.podCidrs[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, [v2].all(self, has(self.ipBlock) != (has(self.podSelector) || has(self.namespaceSelector)))))))))
          message: "spec.controlPlane.egress[].to[]: a peer is either an ipBlock or selectors; write {} for a selector that matches everything"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.podSelector) || (!has(v2.podSelector.matchLabels) || [v2.podSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))))))
          message: "spec.controlPlane.egress[].to[].podSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.podSelector) || (!has(v2.podSelector.matchExpressions) || v2.podSelector.matchExpressions.all(v3, [v3].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))))))
          message: "spec.controlPlane.egress[].to[].podSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.namespaceSelector) || (!has(v2.namespaceSelector.matchLabels) || [v2.namespaceSelector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))))))
          message: "spec.controlPlane.egress[].to[].namespaceSelector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.namespaceSelector) || (!has(v2.namespaceSelector.matchExpressions) || v2.namespaceSelector.matchExpressions.all(v3, [v3].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))))))
          message: "spec.controlPlane.egress[].to[].namespaceSelector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.ipBlock) || [v2.ipBlock].all(self, !has(self.except) || self.except.all(e, cidr(self.cidr).containsCIDR(e) && cidr(e).prefixLength() > cidr(self.cidr).prefixLength())))))))))
          message: "spec.controlPlane.egress[].to[].ipBlock: each exception must lie strictly inside the range"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.ipBlock) || (!has(v2.ipBlock.cidr) || [v2.ipBlock.cidr].all(self, isCIDR(self))))))))))
          message: "spec.controlPlane.egress[].to[].ipBlock.cidr: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.to) || v1.to.all(v2, (!has(v2.ipBlock) || (!has(v2.ipBlock.except) || v2.ipBlock.except.all(v3, [v3].all(self, isCIDR(self)))))))))))
          message: "spec.controlPlane.egress[].to[].ipBlock.except[]: must be an address range such as 10.0.0.0/8"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.ports) || v1.ports.all(v2, [v2].all(self, !has(self.endPort) || (has(self.port) && type(self.port) == int && self.port <= self.endPort))))))))
          message: "spec.controlPlane.egress[].ports[]: endPort needs a numeric port that is not above it"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.egress) || object.spec.controlPlane.egress.all(v1, (!has(v1.ports) || v1.ports.all(v2, (!has(v2.port) || [v2.port].all(self, type(self) == int ? self >= 1 && self <= 65535 : size(self) <= 15))))))))"
          message: "spec.controlPlane.egress[].ports[].port: must be a number from 1 to 65535 (unquoted) or a port name of at most 15 characters"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduling) || (!has(object.spec.controlPlane.scheduling.nodeSelector) || [object.spec.controlPlane.scheduling.nodeSelector].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))
          message: "spec.controlPlane.scheduling.nodeSelector: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.admissionPlugins) || (!has(object.spec.controlPlane.admissionPlugins.disable) || object.spec.controlPlane.admissionPlugins.disable.all(v1, [v1].all(self, !(self in ["LimitRanger","NodeRestriction","PodSecurity","ResourceQuota","ValidatingAdmissionPolicy"])))))))
          message: "spec.controlPlane.admissionPlugins.disable[]: the tenant's guards need LimitRanger, NodeRestriction, PodSecurity, ResourceQuota, ValidatingAdmissionPolicy"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || [object.spec.controlPlane.apiServer.resources.requests].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.apiServer.resources.requests: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?requests == oldObject.?spec.?controlPlane.?apiServer.?resources.?requests) || [object.spec.controlPlane.apiServer.resources.requests].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.apiServer.resources.requests: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?requests == oldObject.?spec.?controlPlane.?apiServer.?resources.?requests) || [object.spec.controlPlane.apiServer.resources.requests].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.apiServer.resources.requests: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?requests == oldObject.?spec.?controlPlane.?apiServer.?resources.?requests) || [object.spec.controlPlane.apiServer.resources.requests].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.apiServer.resources.requests: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || object.spec.controlPlane.apiServer.resources.requests.all(v1, [object.spec.controlPlane.apiServer.resources.requests[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.apiServer.resources.requests[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.requests) || object.spec.controlPlane.apiServer.resources.requests.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?requests == oldObject.?spec.?controlPlane.?apiServer.?resources.?requests) || [object.spec.controlPlane.apiServer.resources.requests[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.apiServer.resources.requests[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || [object.spec.controlPlane.apiServer.resources.limits].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.apiServer.resources.limits: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?limits == oldObject.?spec.?controlPlane.?apiServer.?resources.?limits) || [object.spec.controlPlane.apiServer.resources.limits].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.apiServer.resources.limits: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?limits == oldObject.?spec.?controlPlane.?apiServer.?resources.?limits) || [object.spec.controlPlane.apiServer.resources.limits].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.apiServer.resources.limits: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?limits == oldObject.?spec.?controlPlane.?apiServer.?resources.?limits) || [object.spec.controlPlane.apiServer.resources.limits].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.apiServer.resources.limits: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || object.spec.controlPlane.apiServer.resources.limits.all(v1, [object.spec.controlPlane.apiServer.resources.limits[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.apiServer.resources.limits[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.resources) || (!has(object.spec.controlPlane.apiServer.resources.limits) || object.spec.controlPlane.apiServer.resources.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?apiServer.?resources.?limits == oldObject.?spec.?controlPlane.?apiServer.?resources.?limits) || [object.spec.controlPlane.apiServer.resources.limits[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.apiServer.resources.limits[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.extraArgs) || [object.spec.controlPlane.apiServer.extraArgs].all(self, self.all(k, size(k) <= 253 && k.matches('^[a-z][-a-z0-9]*$')))))))
          message: "spec.controlPlane.apiServer.extraArgs: every key must be a flag's name, without its dashes"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.apiServer) || (!has(object.spec.controlPlane.apiServer.extraArgs) || [object.spec.controlPlane.apiServer.extraArgs].all(self, self.all(k, !k.matches('^(etcd-(servers|prefix|cafile|certfile|keyfile|compaction-interval|servers-overrides)|secure-port|bind-address|advertise-address|client-ca-file|root-ca-file|tls-(cert|private-key)-file|(enable|disable)-admission-plugins|service-cluster-ip-range|cluster-cidr|(kubelet|proxy)-client-.*|requestheader-(client-ca-file|allowed-names)|service-account-(key|signing-key|private-key)-file|cluster-signing-(cert|key)-file|encryption-provider-config|egress-selector-config-file|(authentication-|authorization-)?kubeconfig|endpoint|listen-address)$')))))))
          message: "spec.controlPlane.apiServer.extraArgs: flags for addresses, keys, storage and admission plugins are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || [object.spec.controlPlane.controllerManager.resources.requests].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.controllerManager.resources.requests: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?requests == oldObject.?spec.?controlPlane.?controllerManager.?resources.?requests) || [object.spec.controlPlane.controllerManager.resources.requests].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.controllerManager.resources.requests: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?requests == oldObject.?spec.?controlPlane.?controllerManager.?resources.?requests) || [object.spec.controlPlane.controllerManager.resources.requests].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.controllerManager.resources.requests: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?requests == oldObject.?spec.?controlPlane.?controllerManager.?resources.?requests) || [object.spec.controlPlane.controllerManager.resources.requests].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.controllerManager.resources.requests: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || object.spec.controlPlane.controllerManager.resources.requests.all(v1, [object.spec.controlPlane.controllerManager.resources.requests[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.controllerManager.resources.requests[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.requests) || object.spec.controlPlane.controllerManager.resources.requests.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?requests == oldObject.?spec.?controlPlane.?controllerManager.?resources.?requests) || [object.spec.controlPlane.controllerManager.resources.requests[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.controllerManager.resources.requests[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || [object.spec.controlPlane.controllerManager.resources.limits].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.controllerManager.resources.limits: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?limits == oldObject.?spec.?controlPlane.?controllerManager.?resources.?limits) || [object.spec.controlPlane.controllerManager.resources.limits].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.controllerManager.resources.limits: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?limits == oldObject.?spec.?controlPlane.?controllerManager.?resources.?limits) || [object.spec.controlPlane.controllerManager.resources.limits].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.controllerManager.resources.limits: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?limits == oldObject.?spec.?controlPlane.?controllerManager.?resources.?limits) || [object.spec.controlPlane.controllerManager.resources.limits].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.controllerManager.resources.limits: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || object.spec.controlPlane.controllerManager.resources.limits.all(v1, [object.spec.controlPlane.controllerManager.resources.limits[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.controllerManager.resources.limits[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.resources) || (!has(object.spec.controlPlane.controllerManager.resources.limits) || object.spec.controlPlane.controllerManager.resources.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?controllerManager.?resources.?limits == oldObject.?spec.?controlPlane.?controllerManager.?resources.?limits) || [object.spec.controlPlane.controllerManager.resources.limits[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.controllerManager.resources.limits[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.extraArgs) || [object.spec.controlPlane.controllerManager.extraArgs].all(self, self.all(k, size(k) <= 253 && k.matches('^[a-z][-a-z0-9]*$')))))))
          message: "spec.controlPlane.controllerManager.extraArgs: every key must be a flag's name, without its dashes"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.controllerManager) || (!has(object.spec.controlPlane.controllerManager.extraArgs) || [object.spec.controlPlane.controllerManager.extraArgs].all(self, self.all(k, !k.matches('^(etcd-(servers|prefix|cafile|certfile|keyfile|compaction-interval|servers-overrides)|secure-port|bind-address|advertise-address|client-ca-file|root-ca-file|tls-(cert|private-key)-file|(enable|disable)-admission-plugins|service-cluster-ip-range|cluster-cidr|(kubelet|proxy)-client-.*|requestheader-(client-ca-file|allowed-names)|service-account-(key|signing-key|private-key)-file|cluster-signing-(cert|key)-file|encryption-provider-config|egress-selector-config-file|(authentication-|authorization-)?kubeconfig|endpoint|listen-address)$')))))))
          message: "spec.controlPlane.controllerManager.extraArgs: flags for addresses, keys, storage and admission plugins are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || [object.spec.controlPlane.scheduler.resources.requests].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.scheduler.resources.requests: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?requests == oldObject.?spec.?controlPlane.?scheduler.?resources.?requests) || [object.spec.controlPlane.scheduler.resources.requests].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.scheduler.resources.requests: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?requests == oldObject.?spec.?controlPlane.?scheduler.?resources.?requests) || [object.spec.controlPlane.scheduler.resources.requests].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.scheduler.resources.requests: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?requests == oldObject.?spec.?controlPlane.?scheduler.?resources.?requests) || [object.spec.controlPlane.scheduler.resources.requests].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.scheduler.resources.requests: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || object.spec.controlPlane.scheduler.resources.requests.all(v1, [object.spec.controlPlane.scheduler.resources.requests[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.scheduler.resources.requests[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.requests) || object.spec.controlPlane.scheduler.resources.requests.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?requests == oldObject.?spec.?controlPlane.?scheduler.?resources.?requests) || [object.spec.controlPlane.scheduler.resources.requests[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.scheduler.resources.requests[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || [object.spec.controlPlane.scheduler.resources.limits].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.scheduler.resources.limits: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?limits == oldObject.?spec.?controlPlane.?scheduler.?resources.?limits) || [object.spec.controlPlane.scheduler.resources.limits].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.scheduler.resources.limits: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?limits == oldObject.?spec.?controlPlane.?scheduler.?resources.?limits) || [object.spec.controlPlane.scheduler.resources.limits].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.scheduler.resources.limits: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?limits == oldObject.?spec.?controlPlane.?scheduler.?resources.?limits) || [object.spec.controlPlane.scheduler.resources.limits].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.scheduler.resources.limits: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || object.spec.controlPlane.scheduler.resources.limits.all(v1, [object.spec.controlPlane.scheduler.resources.limits[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.scheduler.resources.limits[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.resources) || (!has(object.spec.controlPlane.scheduler.resources.limits) || object.spec.controlPlane.scheduler.resources.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?scheduler.?resources.?limits == oldObject.?spec.?controlPlane.?scheduler.?resources.?limits) || [object.spec.controlPlane.scheduler.resources.limits[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.scheduler.resources.limits[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.extraArgs) || [object.spec.controlPlane.scheduler.extraArgs].all(self, self.all(k, size(k) <= 253 && k.matches('^[a-z][-a-z0-9]*$')))))))
          message: "spec.controlPlane.scheduler.extraArgs: every key must be a flag's name, without its dashes"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.scheduler) || (!has(object.spec.controlPlane.scheduler.extraArgs) || [object.spec.controlPlane.scheduler.extraArgs].all(self, self.all(k, !k.matches('^(etcd-(servers|prefix|cafile|certfile|keyfile|compaction-interval|servers-overrides)|secure-port|bind-address|advertise-address|client-ca-file|root-ca-file|tls-(cert|private-key)-file|(enable|disable)-admission-plugins|service-cluster-ip-range|cluster-cidr|(kubelet|proxy)-client-.*|requestheader-(client-ca-file|allowed-names)|service-account-(key|signing-key|private-key)-file|cluster-signing-(cert|key)-file|encryption-provider-config|egress-selector-config-file|(authentication-|authorization-)?kubeconfig|endpoint|listen-address)$')))))))
          message: "spec.controlPlane.scheduler.extraArgs: flags for addresses, keys, storage and admission plugins are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || [object.spec.controlPlane.kine.resources.requests].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.kine.resources.requests: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?requests == oldObject.?spec.?controlPlane.?kine.?resources.?requests) || [object.spec.controlPlane.kine.resources.requests].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.kine.resources.requests: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?requests == oldObject.?spec.?controlPlane.?kine.?resources.?requests) || [object.spec.controlPlane.kine.resources.requests].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.kine.resources.requests: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?requests == oldObject.?spec.?controlPlane.?kine.?resources.?requests) || [object.spec.controlPlane.kine.resources.requests].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.kine.resources.requests: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || object.spec.controlPlane.kine.resources.requests.all(v1, [object.spec.controlPlane.kine.resources.requests[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.kine.resources.requests[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.requests) || object.spec.controlPlane.kine.resources.requests.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?requests == oldObject.?spec.?controlPlane.?kine.?resources.?requests) || [object.spec.controlPlane.kine.resources.requests[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.kine.resources.requests[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || [object.spec.controlPlane.kine.resources.limits].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.kine.resources.limits: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?limits == oldObject.?spec.?controlPlane.?kine.?resources.?limits) || [object.spec.controlPlane.kine.resources.limits].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.kine.resources.limits: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?limits == oldObject.?spec.?controlPlane.?kine.?resources.?limits) || [object.spec.controlPlane.kine.resources.limits].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.kine.resources.limits: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?limits == oldObject.?spec.?controlPlane.?kine.?resources.?limits) || [object.spec.controlPlane.kine.resources.limits].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.kine.resources.limits: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || object.spec.controlPlane.kine.resources.limits.all(v1, [object.spec.controlPlane.kine.resources.limits[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.kine.resources.limits[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.resources) || (!has(object.spec.controlPlane.kine.resources.limits) || object.spec.controlPlane.kine.resources.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?kine.?resources.?limits == oldObject.?spec.?controlPlane.?kine.?resources.?limits) || [object.spec.controlPlane.kine.resources.limits[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.kine.resources.limits[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.extraArgs) || [object.spec.controlPlane.kine.extraArgs].all(self, self.all(k, size(k) <= 253 && k.matches('^[a-z][-a-z0-9]*$')))))))
          message: "spec.controlPlane.kine.extraArgs: every key must be a flag's name, without its dashes"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.kine) || (!has(object.spec.controlPlane.kine.extraArgs) || [object.spec.controlPlane.kine.extraArgs].all(self, self.all(k, !k.matches('^(etcd-(servers|prefix|cafile|certfile|keyfile|compaction-interval|servers-overrides)|secure-port|bind-address|advertise-address|client-ca-file|root-ca-file|tls-(cert|private-key)-file|(enable|disable)-admission-plugins|service-cluster-ip-range|cluster-cidr|(kubelet|proxy)-client-.*|requestheader-(client-ca-file|allowed-names)|service-account-(key|signing-key|private-key)-file|cluster-signing-(cert|key)-file|encryption-provider-config|egress-selector-config-file|(authentication-|authorization-)?kubeconfig|endpoint|listen-address)$')))))))
          message: "spec.controlPlane.kine.extraArgs: flags for addresses, keys, storage and admission plugins are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || [object.spec.controlPlane.konnectivity.resources.requests].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.konnectivity.resources.requests: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?requests == oldObject.?spec.?controlPlane.?konnectivity.?resources.?requests) || [object.spec.controlPlane.konnectivity.resources.requests].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.konnectivity.resources.requests: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?requests == oldObject.?spec.?controlPlane.?konnectivity.?resources.?requests) || [object.spec.controlPlane.konnectivity.resources.requests].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.konnectivity.resources.requests: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?requests == oldObject.?spec.?controlPlane.?konnectivity.?resources.?requests) || [object.spec.controlPlane.konnectivity.resources.requests].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.konnectivity.resources.requests: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || object.spec.controlPlane.konnectivity.resources.requests.all(v1, [object.spec.controlPlane.konnectivity.resources.requests[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.konnectivity.resources.requests[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.requests) || object.spec.controlPlane.konnectivity.resources.requests.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?requests == oldObject.?spec.?controlPlane.?konnectivity.?resources.?requests) || [object.spec.controlPlane.konnectivity.resources.requests[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.konnectivity.resources.requests[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || [object.spec.controlPlane.konnectivity.resources.limits].all(self, self.all(k, size(k) <= 253 && k.matches('^(cpu|memory|ephemeral-storage|storage|hugepages-[0-9]+[A-Za-z]*|[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)$'))))))))
          message: "spec.controlPlane.konnectivity.resources.limits: every key must be a resource such as cpu, memory or storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?limits == oldObject.?spec.?controlPlane.?konnectivity.?resources.?limits) || [object.spec.controlPlane.konnectivity.resources.limits].all(self, self.all(k, !k.matches('^(requests[.])?hugepages-[^/]*$') || k.matches('-(1|2|4|8|16|32|64|128|256|512)[KMG]i$'))))))))"
          message: "spec.controlPlane.konnectivity.resources.limits: a key would have no effect: name huge pages as nodes do, such as hugepages-2Mi or hugepages-1Gi"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?limits == oldObject.?spec.?controlPlane.?konnectivity.?resources.?limits) || [object.spec.controlPlane.konnectivity.resources.limits].all(self, self.all(k, !k.matches('^storage$'))))))))"
          message: "spec.controlPlane.konnectivity.resources.limits: a key would have no effect: a container's or pod's disk space is ephemeral-storage"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?limits == oldObject.?spec.?controlPlane.?konnectivity.?resources.?limits) || [object.spec.controlPlane.konnectivity.resources.limits].all(self, self.all(k, !k.matches('^(requests?|limits?|count)[./]|[.]storageclass[.]'))))))))"
          message: "spec.controlPlane.konnectivity.resources.limits: a key would have no effect: name the resource as a container does, such as nvidia.com/gpu, and not as a quota does"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || object.spec.controlPlane.konnectivity.resources.limits.all(v1, [object.spec.controlPlane.konnectivity.resources.limits[v1]].all(self, type(self) == string || self >= 0)))))))
          message: "spec.controlPlane.konnectivity.resources.limits[*]: must not be negative"
        - expression: "(!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.resources) || (!has(object.spec.controlPlane.konnectivity.resources.limits) || object.spec.controlPlane.konnectivity.resources.limits.all(v1, (oldObject == null ? object.metadata.?annotations[?'tenantry.io/restored-from'].hasValue() : object.?spec.?controlPlane.?konnectivity.?resources.?limits == oldObject.?spec.?controlPlane.?konnectivity.?resources.?limits) || [object.spec.controlPlane.konnectivity.resources.limits[v1]].all(self, type(self) == string ? quantity(self).compareTo(quantity('9223372036854775807')) <= 0 : self <= 9007199254740991)))))))"
          message: "spec.controlPlane.konnectivity.resources.limits[*]: must be at most 9223372036854775807, the most that Kubernetes keeps, and in quotes if above 9007199254740991"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.extraArgs) || [object.spec.controlPlane.konnectivity.extraArgs].all(self, self.all(k, size(k) <= 253 && k.matches('^[a-z][-a-z0-9]*$')))))))
          message: "spec.controlPlane.konnectivity.extraArgs: every key must be a flag's name, without its dashes"
        - expression: (!has(object.spec) || (!has(object.spec.controlPlane) || (!has(object.spec.controlPlane.konnectivity) || (!has(object.spec.controlPlane.konnectivity.extraArgs) || [object.spec.controlPlane.konnectivity.extraArgs].all(self, self.all(k, !k.matches('^(etcd-(servers|prefix|cafile|certfile|keyfile|compaction-interval|servers-overrides)|secure-port|bind-address|advertise-address|client-ca-file|root-ca-file|tls-(cert|private-key)-file|(enable|disable)-admission-plugins|service-cluster-ip-range|cluster-cidr|(kubelet|proxy)-client-.*|requestheader-(client-ca-file|allowed-names)|service-account-(key|signing-key|private-key)-file|cluster-signing-(cert|key)-file|encryption-provider-config|egress-selector-config-file|(authentication-|authorization-)?kubeconfig|endpoint|listen-address)$')))))))
          message: "spec.controlPlane.konnectivity.extraArgs: flags for addresses, keys, storage and admission plugins are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.nodes) || (!has(object.spec.nodes.selector) || [object.spec.nodes.selector].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))))))
          message: "spec.nodes.selector: every key must be a valid label or annotation key"
        - expression: "(!has(object.spec) || (!has(object.spec.resources) || [object.spec.resources].all(self, self.all(a, self.exists_one(b, (has(a.copy) ? a.copy.kind + '/' + a.copy.name : a.object.kind + '/' + a.object.metadata.name) == (has(b.copy) ? b.copy.kind + '/' + b.copy.name : b.object.kind + '/' + b.object.metadata.name) && (!has(a.namespaces) || !has(b.namespaces) || sets.intersects(a.namespaces, b.namespaces)))))))"
          message: "spec.resources: two resources of one kind and name would meet in a namespace"
        - expression: (!has(object.spec) || (!has(object.spec.resources) || object.spec.resources.all(v1, (!has(v1.object) || [v1.object].all(self, self.kind != 'RoleBinding' || [dyn(self)].all(b, size(b.?subjects.orValue([])) > 0 && (b.?roleRef.?kind.orValue('') == 'Role' || (b.?roleRef.?kind.orValue('') == 'ClusterRole' && b.roleRef.?name.orValue('') in ["tenantry:owner","admin","edit","view"]))))))))
          message: "spec.resources[].object: a RoleBinding needs subjects, and a roleRef to a Role or to one of the ClusterRoles tenantry:owner, admin, edit, view"
        - expression: (!has(object.spec) || (!has(object.spec.resources) || object.spec.resources.all(v1, (!has(v1.object) || (!has(v1.object.metadata) || (!has(v1.object.metadata.name) || [v1.object.metadata.name].all(self, !self.matches('^(tenantry[-:]|kube-root-ca[.]crt$|[.][.]?$)'))))))))
          message: "spec.resources[].object.metadata.name: is reserved: tenantry-*, tenantry:* and kube-root-ca.crt are"
        - expression: (!has(object.spec) || (!has(object.spec.resources) || object.spec.resources.all(v1, (!has(v1.object) || (!has(v1.object.metadata) || (!has(v1.object.metadata.labels) || [v1.object.metadata.labels].all(self, self.all(k, !k.matches('^(tenantry[.]io/|app[.]kubernetes[.]io/managed-by$)')))))))))
          message: "spec.resources[].object.metadata.labels: tenantry.io/* and app.kubernetes.io/managed-by are set by Tenantry"
        - expression: (!has(object.spec) || (!has(object.spec.resources) || object.spec.resources.all(v1, (!has(v1.object) || (!has(v1.object.metadata) || (!has(v1.object.metadata.annotations) || [v1.object.metadata.annotations].all(self, self.all(k, !k.matches('^(tenantry[.]io/|app[.]kubernetes[.]io/managed-by$)')))))))))
          message: "spec.resources[].object.metadata.annotations: tenantry.io/* and app.kubernetes.io/managed-by are set by Tenantry"
  ValidatingAdmissionPolicy/tenantclass-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantclass-spec.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
          name: spec-changed
      matchConstraints:
        resourceRules:
          - apiGroups:
              - tenantry.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - tenantclasses
      validations:
        - expression: (!has(object.spec) || (!has(object.spec.locked) || [object.spec.locked].all(self, self.all(path, path.matches('^(namespaces|access|quota|quota[.]hard|quota[.]hard[.].+|quota[.]scoped|limits|network|network[.]isolation|network[.]policies|network[.]membersMayOpen|podSecurity|allowed|allowed[.]registries|allowed[.]storageClasses|allowed[.]ingressClasses|allowed[.]priorityClasses|allowed[.]serviceTypes|allowed[.]ingressHosts|allowed[.]externalIPs|suspended|placement|deletion|deletion[.]policy|deletion[.]gracePeriod|deletion[.]protected|selfService|selfService[.]maxNamespaces|selfService[.]allowedLabels|selfService[.]allowedAnnotations|controlPlane|controlPlane[.]version|controlPlane[.]upgrade|controlPlane[.]upgrade[.]via|controlPlane[.]upgrade[.]timeout|controlPlane[.]dataStore|controlPlane[.]backup|controlPlane[.]backup[.]store|controlPlane[.]backup[.]schedule|controlPlane[.]backup[.]timeZone|controlPlane[.]backup[.]keep|controlPlane[.]restoreFrom|controlPlane[.]restoreFrom[.]store|controlPlane[.]restoreFrom[.]backup|controlPlane[.]hibernated|controlPlane[.]hibernation|controlPlane[.]hibernation[.]sleep|controlPlane[.]hibernation[.]wake|controlPlane[.]hibernation[.]timeZone|controlPlane[.]adopt|controlPlane[.]takeOver|controlPlane[.]replicas|controlPlane[.]imageRegistry|controlPlane[.]imagePullSecrets|controlPlane[.]service|controlPlane[.]service[.]type|controlPlane[.]service[.]address|controlPlane[.]service[.]port|controlPlane[.]service[.]nodePort|controlPlane[.]service[.]loadBalancerClass|controlPlane[.]service[.]sourceRanges|controlPlane[.]service[.]labels|controlPlane[.]service[.]annotations|controlPlane[.]route|controlPlane[.]route[.]hostname|controlPlane[.]route[.]port|controlPlane[.]route[.]ingressClassName|controlPlane[.]route[.]gateway|controlPlane[.]route[.]labels|controlPlane[.]route[.]annotations|controlPlane[.]certSANs|controlPlane[.]providedCA|controlPlane[.]certificateLifetime|controlPlane[.]network|controlPlane[.]network[.]serviceCidrs|controlPlane[.]network[.]podCidrs|controlPlane[.]network[.]clusterDomain|controlPlane[.]egress|controlPlane[.]scheduling|controlPlane[.]scheduling[.]nodeSelector|controlPlane[.]scheduling[.]tolerations|controlPlane[.]scheduling[.]affinity|controlPlane[.]scheduling[.]topologySpreadConstraints|controlPlane[.]scheduling[.]priorityClassName|controlPlane[.]scheduling[.]runtimeClassName|controlPlane[.]admissionPlugins|controlPlane[.]admissionPlugins[.]enable|controlPlane[.]admissionPlugins[.]disable|controlPlane[.]oidc|controlPlane[.]oidc[.]issuerUrl|controlPlane[.]oidc[.]clientId|controlPlane[.]oidc[.]usernameClaim|controlPlane[.]oidc[.]usernamePrefix|controlPlane[.]oidc[.]groupsClaim|controlPlane[.]oidc[.]groupsPrefix|controlPlane[.]apiServer|controlPlane[.]apiServer[.]image|controlPlane[.]apiServer[.]resources|controlPlane[.]apiServer[.]extraArgs|controlPlane[.]apiServer[.]volumeMounts|controlPlane[.]controllerManager|controlPlane[.]controllerManager[.]image|controlPlane[.]controllerManager[.]resources|controlPlane[.]controllerManager[.]extraArgs|controlPlane[.]controllerManager[.]volumeMounts|controlPlane[.]scheduler|controlPlane[.]scheduler[.]image|controlPlane[.]scheduler[.]resources|controlPlane[.]scheduler[.]extraArgs|controlPlane[.]scheduler[.]volumeMounts|controlPlane[.]kine|controlPlane[.]kine[.]image|controlPlane[.]kine[.]resources|controlPlane[.]kine[.]extraArgs|controlPlane[.]kine[.]volumeMounts|controlPlane[.]konnectivity|controlPlane[.]konnectivity[.]image|controlPlane[.]konnectivity[.]resources|controlPlane[.]konnectivity[.]extraArgs|controlPlane[.]konnectivity[.]volumeMounts|controlPlane[.]konnectivity[.]nodePort|controlPlane[.]konnectivity[.]agentImage|controlPlane[.]extraContainers|controlPlane[.]extraInitContainers|controlPlane[.]extraVolumes|controlPlane[.]addons|controlPlane[.]addons[.]coreDNS|controlPlane[.]addons[.]kubeProxy|controlPlane[.]kubelet|controlPlane[.]kubeProxy|nodes|nodes[.]selector|nodes[.]selector[.].+|nodes[.]tolerations|resources)$')))))
          message: "spec.locked: an entry is not the path of a Tenant's field, such as podSecurity, network.isolation or quota.hard.pods"
        - expression: (!has(object.spec) || (!has(object.spec.rollout) || (!has(object.spec.rollout.waves) || object.spec.rollout.waves.all(v1, (!has(v1.selector) || (!has(v1.selector.matchLabels) || [v1.selector.matchLabels].all(self, self.all(k, size(k) <= 253 && k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')))))))))
          message: "spec.rollout.waves[].selector.matchLabels: every key must be a valid label or annotation key"
        - expression: (!has(object.spec) || (!has(object.spec.rollout) || (!has(object.spec.rollout.waves) || object.spec.rollout.waves.all(v1, (!has(v1.selector) || (!has(v1.selector.matchExpressions) || v1.selector.matchExpressions.all(v2, [v2].all(self, self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)))))))))
          message: "spec.rollout.waves[].selector.matchExpressions[]: In and NotIn need values; Exists and DoesNotExist take none"
  ValidatingAdmissionPolicyBinding/approval-decisions.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-decisions.tenantry.io
    spec:
      paramRef:
        parameterNotFoundAction: Allow
        selector: {}
      policyName: approval-decisions.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/approval-requests.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-requests.tenantry.io
    spec:
      policyName: approval-requests.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/approval-tenants.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approval-tenants.tenantry.io
    spec:
      paramRef:
        parameterNotFoundAction: Allow
        selector: {}
      policyName: approval-tenants.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/approvalpolicy-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: approvalpolicy-spec.tenantry.io
    spec:
      policyName: approvalpolicy-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/class-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-authority.tenantry.io
    spec:
      policyName: class-authority.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/class-deletion.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-deletion.tenantry.io
    spec:
      policyName: class-deletion.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/class-locks.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: class-locks.tenantry.io
    spec:
      paramRef:
        parameterNotFoundAction: Allow
        selector: {}
      policyName: class-locks.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/cluster-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: cluster-spec.tenantry.io
    spec:
      policyName: cluster-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/datastore-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: datastore-spec.tenantry.io
    spec:
      policyName: datastore-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/hook-cycles.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: hook-cycles.tenantry.io
    spec:
      paramRef:
        parameterNotFoundAction: Allow
        selector: {}
      policyName: hook-cycles.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/hook-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: hook-spec.tenantry.io
    spec:
      policyName: hook-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/owner-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: owner-authority.tenantry.io
    spec:
      policyName: owner-authority.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/role-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: role-spec.tenantry.io
    spec:
      policyName: role-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/tenant-actor.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-actor.tenantry.io
    spec:
      policyName: tenant-actor.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/tenant-authority.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-authority.tenantry.io
    spec:
      policyName: tenant-authority.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/tenant-protection.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-protection.tenantry.io
    spec:
      policyName: tenant-protection.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/tenant-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenant-spec.tenantry.io
    spec:
      policyName: tenant-spec.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/tenantclass-spec.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantclass-spec.tenantry.io
    spec:
      policyName: tenantclass-spec.tenantry.io
      validationActions:
        - Deny
