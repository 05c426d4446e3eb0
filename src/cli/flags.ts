import { InvalidArgumentError, Option } from 'commander';
import { DURATION, toSeconds } from '../model/duration.js';

export function seconds(value: string): number {
  if (!DURATION.test(value) || toSeconds(value) === 0)
    throw new InvalidArgumentError('Use a duration such as 30s, 5m or 1h30m.');
  return toSeconds(value);
}

/** A duration before now, a date (midnight UTC), or a time with its zone. */
export function pointInTime(value: string): Date {
  if (DURATION.test(value)) return new Date(Math.max(0, Date.now() - toSeconds(value) * 1000));
  const day = value.slice(0, 10);
  const valid =
    /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/.test(value) &&
    new Date(value).toJSON() &&
    new Date(day).toJSON().startsWith(day);
  if (!valid)
    throw new InvalidArgumentError(
      'Use a duration such as 24h, a date such as 2030-01-31, or a time such as 2030-01-31T09:00:00Z.',
    );
  return new Date(value);
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** For values that can't hold a comma. */
export const listed = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
];

export const output = (...formats: string[]): Option =>
  new Option('-o, --output <format>', 'a format for programs').choices(formats);
export const files = (): Option =>
  new Option('-f, --filename <path>', 'a file, a folder, or - for standard input; may be repeated').argParser(repeated);
export const noWait = (): Option => new Option('--no-wait', 'return once the request is stored');
export const timeout = (): Option =>
  new Option('--timeout <duration>', 'how long to wait; the work goes on afterwards')
    .argParser(seconds)
    .default(300, '5m');
