import { isIP } from 'node:net';
import { InvalidArgumentError, Option } from 'commander';
import { DURATION, toSeconds } from '../platform/duration.js';
import type { Address } from '../platform/service/listen.js';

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

export function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Use KEY=VALUE.');
  return { ...earlier, [key]: value };
}

export const output = (...formats: string[]): Option =>
  new Option('-o, --output <format>', 'a format for programs').choices(formats);
export const files = (): Option =>
  new Option('-f, --filename <path>', 'a file, a folder, or - for standard input; may be repeated').argParser(repeated);
export const recursive = (): Option => new Option('-R, --recursive', "read folders' subfolders too");
export const selector = (description: string): Option => new Option('-l, --selector <labels>', description);
export const noWait = (): Option => new Option('--no-wait', 'return once the request is stored');
export const timeout = (): Option =>
  new Option('--timeout <duration>', 'how long to wait; the work goes on afterwards')
    .argParser(seconds)
    .default(300, '5m');

export function count(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Use a whole number above zero.');
  return Number(value);
}

export function httpUrl(value: string): string {
  if (!/^https?:\/\//.test(value) || !URL.canParse(value))
    throw new InvalidArgumentError('Use an http:// or https:// address.');
  return value.replace(/\/$/, '');
}

export function httpsUrl(value: string): string {
  if (!value.startsWith('https://') || !URL.canParse(value)) throw new InvalidArgumentError('Use an https:// address.');
  return value;
}

export function rate(value: string): { deletions: number; within: string } {
  const [, deletions, within = ''] = /^(\d{1,5})\/(.+)$/.exec(value) ?? [];
  if (!DURATION.test(within)) throw new InvalidArgumentError('Use COUNT/DURATION, such as 10/10m.');
  return { deletions: Number(deletions), within };
}

export function address(value: string): Address {
  const [, host, port] = /^(\[[\da-f:.]+\]|[\w.-]+):(\d{1,5})$/i.exec(value) ?? [];
  if (!host || Number(port) > 65_535)
    throw new InvalidArgumentError('Use HOST:PORT, such as 127.0.0.1:8080 or 0.0.0.0:8080.');
  return { host: host.replace(/[[\]]/g, ''), port: Number(port) };
}

export const listen = (description: string, standard: string): Option =>
  new Option('--listen <host:port>', description).argParser(address).default(address(standard), standard);
export const logLevel = (): Option =>
  new Option('--log-level <level>', 'the least severe level to log')
    .choices(['debug', 'info', 'warn', 'error'])
    .default('info');

function isRange(text: string): boolean {
  const [, address = '', length] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return isIP(address) !== 0 && Number(length ?? 1) <= (isIP(address) === 4 ? 32 : 128);
}

export function addressRanges(value: string, earlier: string[] = []): string[] {
  const ranges = listed(value, earlier);
  const wrong = ranges.find((range) => !isRange(range));
  if (wrong !== undefined)
    throw new InvalidArgumentError(`"${wrong}" won't do. Use addresses or ranges such as 10.0.8.0/24, and not /0.`);
  return ranges;
}
