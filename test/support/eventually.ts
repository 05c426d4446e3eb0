import { expect, vi } from 'vitest';

/** Like `expect.poll`, which loses track of its test when tests run side by side. */
export function eventually(probe, negated = false) {
  const assert = (matcher, args) =>
    vi.waitFor(
      async () => {
        const assertion = expect(await probe());
        (negated ? assertion.not : assertion)[matcher](...args);
      },
      { timeout: 150_000, interval: 200 },
    );
  return new Proxy({}, { get: (_, key) => (key === 'not' ? eventually(probe, true) : (...args) => assert(key, args)) });
}
