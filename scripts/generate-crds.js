// Writes the chart's copy of the CRDs from the build. A test fails while that copy is stale.
import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { customResourceDefinition, OWN_KINDS } from '../dist/model/crds.js';

const HEADER = '# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".\n';

for (const kind of OWN_KINDS) {
  const definition = customResourceDefinition(kind);
  // Kubernetes reads YAML 1.1, in which more bare words are booleans.
  const text = stringify(definition, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false });
  writeFileSync(new URL(`../deploy/chart/crds/${definition.metadata.name}.yaml`, import.meta.url), HEADER + text);
}
