interface Entry {
  copy?: { kind: string; name: string };
  object?: { kind: string; metadata?: { name: string } };
}

/** KIND/NAME of what it puts into a namespace. Only a hook's outputs have both a source and a name of their own. */
export const resourceKey = ({ copy, object }: Entry): string =>
  `${object?.kind ?? copy?.kind}/${object?.metadata?.name ?? copy?.name}`;
