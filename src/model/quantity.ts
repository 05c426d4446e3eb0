/** Kubernetes quantities, exactly: as whole thousandths, the finest that a quota or limit keeps. */
export type Quantity = string | number;

export const QUANTITY = /^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$/;

const DECIMAL_EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** Rounds up, as the API server does. */
export function toMilli(quantity: Quantity): bigint {
  const match = QUANTITY.exec(String(quantity));
  if (!match) throw new RangeError(`"${quantity}" is not a quantity`);
  const [, number = '', suffix = '', exponent] = match;
  const [whole = '', fraction = ''] = number.split('.');
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(suffix) + 1);
  const power = 3 - fraction.length + Number(exponent ?? DECIMAL_EXPONENTS[suffix] ?? 0);
  if (power >= 0) return digits * 10n ** BigInt(power);
  const divisor = 10n ** BigInt(-power);
  return (digits + divisor - 1n) / divisor;
}

export function isQuantity(value: Quantity): boolean {
  return QUANTITY.test(String(value));
}

/** `binary` prefers Ki, Mi and so on where they are exact. */
export function fromMilli(milli: bigint, binary = false): string {
  if (milli % 1000n !== 0n) return `${milli}m`;
  let units = milli / 1000n;
  let suffix = '';
  for (const next of binary ? BINARY_SUFFIXES : []) {
    if (units === 0n || units % 1024n !== 0n) break;
    units /= 1024n;
    suffix = next;
  }
  return `${units}${suffix}`;
}

/** Whether two resource lists hold the same amounts, however they are spelled. */
export function sameAmounts(a: Record<string, Quantity> = {}, b: Record<string, Quantity> = {}): boolean {
  const same = ([name, amount]: [string, Quantity]): boolean => {
    const other = b[name];
    return other !== undefined && isQuantity(amount) && isQuantity(other) && toMilli(amount) === toMilli(other);
  };
  return Object.keys(a).length === Object.keys(b).length && Object.entries(a).every(same);
}
