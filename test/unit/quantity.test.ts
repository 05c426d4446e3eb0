import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toMilli } from '../../src/model/quantity.js';
import { splitEvenly } from '../../src/render/quota.js';

test.each([
  ['100m', 100n],
  ['0.1', 100n],
  ['1.5Gi', 1_610_612_736_000n],
  ['1e3', 1_000_000n],
  ['1E', 10n ** 21n],
  ['9007199254740993', 9_007_199_254_740_993_000n],
  ['1n', 1n],
  [7, 7000n],
])('%s is exactly %s thousandths', (quantity, milli) => {
  expect(toMilli(quantity)).toBe(milli);
});

test('shares add up to exactly the total, and counts stay whole', () => {
  const totals = fc.oneof(
    fc.tuple(fc.constant('pods'), fc.nat().map(String)),
    fc.tuple(
      fc.constantFrom('requests.cpu', 'limits.memory'),
      fc.tuple(fc.nat(99_999), fc.constantFrom('', 'm', '.5Gi', 'Mi', 'G', 'e2')).map((parts) => parts.join('')),
    ),
  );
  fc.assert(
    fc.property(totals, fc.integer({ min: 1, max: 250 }), ([resource, total], count) => {
      const shares = splitEvenly(resource, total, count).map(toMilli);
      expect(shares.reduce((sum, share) => sum + share)).toBe(toMilli(total));
      if (resource === 'pods')
        expect(shares.every((share) => share % 1000n === 0n && shares[0] - share <= 1000n)).toBe(true);
    }),
    { seed: 1 },
  );
});
