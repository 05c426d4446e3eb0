import { z } from 'zod';
import { fields, list, metadata, named, subject, whole, type Subject, type Translator } from './document.js';
import { adopting, OPEN, toAccess } from './tenant.js';

const HOME = 'verrazzano-mc';
const INJECTION = 'istio-injection';

const schema = z.object({
  metadata,
  spec: z.object({
    placement: z.object({ clusters: z.array(z.object({ name: z.string() })).min(1) }),
    template: z.object({
      namespaces: z.array(z.object({ metadata, spec: fields({}) })).min(1),
      networkPolicies: list(z.object({ metadata: metadata.extend({ namespace: z.string() }), spec: whole })),
      security: fields({ projectAdminSubjects: list(subject), projectMonitorSubjects: list(subject) }),
    }),
  }),
});

export const verrazzanoProject: Translator = (document, input) => {
  const { metadata, spec } = document.read(schema);
  const { namespaces, networkPolicies, security } = spec.template;
  if ((metadata.namespace ?? HOME) !== HOME)
    document.refuse(['metadata', 'namespace'], `Verrazzano accepts a project only in ${HOME}`);
  const stray = networkPolicies.findIndex(
    (policy) => !namespaces.some((own) => own.metadata.name === policy.metadata.namespace),
  );
  if (stray >= 0)
    document.refuse(
      ['spec', 'template', 'networkPolicies', stray, 'metadata', 'namespace'],
      "is not one of the project's namespaces",
    );

  const system = named(input, 'Namespace', 'verrazzano-system');
  if (system) system.used = true;
  const standard = {
    'verrazzano-managed': 'true',
    [INJECTION]: system?.head.metadata.labels?.[INJECTION] ?? 'enabled',
  };
  const entries = namespaces.map(({ metadata: { name, labels, annotations } }) => ({
    name,
    labels: { ...standard, ...labels },
    annotations,
  }));
  const orGroup = (subjects: Subject[], suffix: string): Subject[] =>
    subjects.length > 0 ? subjects : [{ kind: 'Group', name: `verrazzano-project-${metadata.name}-${suffix}` }];
  // Under their old names they would meet Verrazzano's own, which go only with the project.
  const policies = networkPolicies.map((policy) => ({
    ...policy.metadata,
    name: `project-${policy.metadata.name}`,
    spec: policy.spec ?? {},
  }));
  document.emit('Tenant', metadata, {
    ...adopting(document, input, ['spec', 'template', 'namespaces'], entries),
    access: toAccess([
      { role: 'admin', subjects: orGroup(security.projectAdminSubjects, 'admins') },
      { role: 'view', subjects: orGroup(security.projectMonitorSubjects, 'monitors') },
    ]),
    network: { ...OPEN, policies: policies.length > 0 ? policies : undefined },
    placement: { clusters: spec.placement.clusters.map(({ name }) => name) },
    deletion: { policy: 'Retain' },
  });
};
