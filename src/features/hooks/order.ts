interface Ordered {
  name: string;
  after?: string[];
}

/** The hooks that one comes after, directly or not. It is among them itself if it is in a cycle. */
export function needsOf(name: string, all: Ordered[]): string[] {
  const needs = new Set(all.find((one) => one.name === name)?.after);
  for (const next of needs) for (const further of all.find((one) => one.name === next)?.after ?? []) needs.add(further);
  return [...needs].sort();
}

export function cycleFault(name: string, all: Ordered[]): string | undefined {
  const needs = needsOf(name, all);
  if (!needs.includes(name)) return undefined;
  return `spec.after makes a cycle of ${needs.filter((other) => needsOf(other, all).includes(name)).join(', ')}`;
}

export const orderOf = (hooks: { metadata: { name: string }; spec: { after?: string[] } }[]): Ordered[] =>
  hooks.map(({ metadata, spec }) => ({ name: metadata.name, after: spec.after }));
