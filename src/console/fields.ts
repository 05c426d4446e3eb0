import { useState } from 'preact/hooks';

/** A form's values, and the properties that tie an input to one of them. */
export function useFields<T extends Record<string, string>>(initial: T): [T, (key: keyof T) => object] {
  const [fields, setFields] = useState(initial);
  return [
    fields,
    (key) => ({
      value: fields[key],
      spellcheck: false,
      onInput: (event: Event) => setFields({ ...fields, [key]: (event.currentTarget as HTMLInputElement).value }),
    }),
  ];
}
