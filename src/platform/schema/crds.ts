import { z } from 'zod';
import { pluralOfKind } from '../kube/kinds.js';
import type { KubeObject } from '../kube/objects.js';
import { DNS_LABEL, GROUP, INSTALLATION_LABEL } from '../names.js';
import type { CelRule } from './rule.js';

interface JsonSchema {
  [keyword: string]: unknown;
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  additionalProperties?: JsonSchema | boolean;
  rules?: CelRule[];
}

export interface Validation {
  expression: string;
  message: string;
}

export interface ResourceDefinition {
  name: string;
  namespaced?: boolean;
  /** Its names may be any that Kubernetes allows. Default: a DNS label. */
  dottedNames?: boolean;
  /** What a field selector may name, besides metadata. */
  selectableFields?: readonly string[];
  /** What `kubectl get` shows between the name and the age. */
  printerColumns: readonly { name: string; type: 'string' | 'integer' | 'boolean'; jsonPath: string }[];
}

export interface ResourceSchemas {
  manifest: z.ZodObject;
  /** Left out for a kind on which no worker reports. */
  status?: z.ZodType;
}

const STATUS_DESCRIPTION = 'What Tenantry last observed and did. Workers write it.';

/** The API server checks metadata itself, and a CRD may only narrow the name. */
function schemaOf({ manifest, status }: ResourceSchemas, dottedNames = false): JsonSchema {
  const schema = z.toJSONSchema(manifest) as JsonSchema;
  const name = { type: 'string', ...(!dottedNames && { maxLength: 63, pattern: DNS_LABEL.source }) };
  const identity = {
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata: { type: 'object', properties: { name } },
  };
  return {
    ...schema,
    required: (schema.required as string[]).includes('spec') ? ['spec'] : undefined,
    properties: {
      ...schema.properties,
      ...identity,
      ...(status && { status: z.toJSONSchema(status.describe(STATUS_DESCRIPTION)) as JsonSchema }),
    },
  };
}

/**
 * A CRD has no type for "a number or a string", so such a field has none. These keep out the other types: a bound is
 * tested only on values of its own type, and no map or list meets both of its pair.
 */
const NUMBER_OR_STRING = { not: { enum: [true, false] }, minProperties: 1, maxProperties: 0, minItems: 1, maxItems: 0 };

/** JSON Schema narrowed to the structural dialect of CRDs. */
function structural(schema: JsonSchema): JsonSchema {
  const { properties, items, additionalProperties, rules = [], ...rest } = schema;
  for (const keyword of ['$schema', 'propertyNames', 'anyOf']) delete rest[keyword];
  const validations = rules
    .filter((rule) => !rule.costly)
    .map((rule) => ({ rule: rule.cel, message: rule.message, messageExpression: rule.celMessage }));
  return {
    ...rest,
    ...(schema.anyOf && schema['x-kubernetes-preserve-unknown-fields'] ? NUMBER_OR_STRING : {}),
    properties:
      // The API server drops an empty map, and Helm would then see a conflict.
      Object.keys(properties ?? {}).length === 0
        ? undefined
        : Object.fromEntries(Object.entries(properties ?? {}).map(([name, field]) => [name, structural(field)])),
    items: items && structural(items),
    additionalProperties: typeof additionalProperties === 'object' ? structural(additionalProperties) : undefined,
    'x-kubernetes-validations': validations.length > 0 ? validations : undefined,
  };
}

/** Whether the field at `path`, or the list or map that holds it, is as it was stored. A new object with the annotation `restored` counts as stored. */
function asStored(path: string, restored: string): string {
  const field = path.replace(/\[.*/, '').replaceAll('.', '.?');
  return `(oldObject == null ? object.metadata.?annotations[?'${restored}'].hasValue() : object${field} == oldObject${field})`;
}

/** Costly rules at or below `schema`, each as a test of the value `at`, which is found at `path`. */
function costlyRules(schema: JsonSchema, at: string, path: string, restored: string): Validation[] {
  const variable = `v${path.split('[').length}`;
  const within = (prefix: string, inner: Validation[]): Validation[] =>
    inner.map(({ expression, message }) => ({ expression: `${prefix}${expression})`, message }));
  const own = (schema.rules ?? [])
    .filter((rule) => rule.costly)
    .map(({ cel, message, ratcheting }) => ({
      expression: `${ratcheting ? `${asStored(path, restored)} || ` : ''}[${at}].all(self, ${cel})`,
      message: path ? `${path.slice(1)}: ${message}` : message,
    }));
  const values = schema.additionalProperties;
  return [
    ...own,
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
      within(`(!has(${at}.${name}) || `, costlyRules(field, `${at}.${name}`, `${path}.${name}`, restored)),
    ),
    ...(schema.items
      ? within(`${at}.all(${variable}, `, costlyRules(schema.items, variable, `${path}[]`, restored))
      : []),
    ...(typeof values === 'object'
      ? within(`${at}.all(${variable}, `, costlyRules(values, `${at}[${variable}]`, `${path}[*]`, restored))
      : []),
  ];
}

/** The rules of a kind that its CRD can't hold, for an admission policy. */
export function costlyValidations(schemas: ResourceSchemas, restored: string): Validation[] {
  return costlyRules(schemaOf(schemas), 'object', '', restored);
}

export function generateCrd(
  { name: kind, namespaced, dottedNames, printerColumns, selectableFields }: ResourceDefinition,
  schemas: ResourceSchemas,
): KubeObject & { spec: object } {
  const [singular, plural] = [kind.toLowerCase(), pluralOfKind(kind)];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}`, labels: { [INSTALLATION_LABEL]: 'true' } },
    spec: {
      group: GROUP,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: { kind, listKind: `${kind}List`, singular, plural, categories: ['tenantry'] },
      versions: [
        {
          name: 'v1alpha1',
          served: true,
          storage: true,
          subresources: { status: {} },
          selectableFields: selectableFields?.map((jsonPath) => ({ jsonPath })),
          additionalPrinterColumns: [
            ...printerColumns,
            { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
          ],
          schema: { openAPIV3Schema: structural(schemaOf(schemas, dottedNames)) },
        },
      ],
    },
  };
}
