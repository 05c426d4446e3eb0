import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../../../src/features/usage/client.js';
import { coarsen, extend, gapsIn, integral } from '../../../src/features/usage/spans.js';
import { parsePrices } from '../../../src/features/usage/state.js';

const SEEDED = { seed: 20, numRuns: 300 };

/** Samples one after another, of which some are missed. */
const record = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 90 }), fc.option(fc.nat(3))), { maxLength: 40 })
  .map((samples) => {
    const made = { runs: [], covered: [], end: 0, total: 0 };
    for (const [seconds, amount] of samples) {
      const span = [made.end, (made.end += seconds)];
      if (amount !== null) extend(made.covered, span);
      if (amount) extend(made.runs, [...span, amount]);
      made.total += seconds * (amount ?? 0);
    }
    return made;
  });

test('runs hold the sum of their samples, and averages keep it between any two steps', () =>
  fc.assert(
    fc.property(record, fc.nat(20), fc.nat(20), ({ runs, covered, end, total }, first, length) => {
      expect(integral(runs, [0, end])).toBe(total);
      const steps = [first * 60, (first + length) * 60];
      expect(integral(coarsen(runs, covered, 60), steps)).toBeCloseTo(integral(runs, steps), 3);
    }),
    SEEDED,
  ));

test('each second is either covered or in one gap', () =>
  fc.assert(
    fc.property(record, fc.nat(2000), fc.nat(2000), ({ covered }, from, length) => {
      const span = [from, from + length];
      const gaps = gapsIn(covered, span);
      expect(integral(gaps, [-Infinity, Infinity]) + integral(covered, span)).toBe(length);
      for (const gap of gaps) expect(integral(covered, gap)).toBe(0);
    }),
    SEEDED,
  ));

test('no cell of the CSV is a formula, or spills into the next', () => {
  const items = ['=1+1', '@SUM(A1)', '-2', 'a,"b"\nc'].map((label) => ({
    label,
    resource: 'pods',
    unit: 'hours',
    amount: 1,
  }));
  expect(toCsv({ from: 'f', to: 't', items, gaps: [] }, '+key')).toBe(
    `'+key,RESOURCE,AMOUNT,UNIT,FROM,TO\n'=1+1,pods,1,hours,f,t\n'@SUM(A1),pods,1,hours,f,t\n'-2,pods,1,hours,f,t\n"a,""b""\nc",pods,1,hours,f,t\n`,
  );
});

test.for(['cpu', 'cpu=', 'cpu=-1', 'cpu=1,5', 'limits.cpu=1'])('the price %s is refused', (text) => {
  expect(() => parsePrices([text])).toThrow(text);
});
