import { expect, test } from 'vitest';
import { toMilli } from '../../src/model/quantity.js';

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
