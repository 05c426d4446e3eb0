import { InputError } from './errors.js';

export const DURATION = /^(\d{1,6}[smhd]){1,4}$/;

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Seconds in a duration that matches `DURATION`, such as `90d` or `1h30m`. */
export function toSeconds(duration: string): number {
  const parts = [...duration.matchAll(/(\d+)([smhd])/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 0), 0);
}

/** A time as Kubernetes writes it, in whole seconds. */
export const toTimestamp = (time: number | Date): string => new Date(time).toISOString().replace(/\.\d+/, '');

/** The largest unit only, for people: `45s`, `3h`, `12d`. */
export function roughDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const [unit, size] = Object.entries(SECONDS).findLast(([, size]) => seconds >= 2 * size) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

function inUnits(seconds: number): string[] {
  let rest = seconds;
  return Object.entries(SECONDS)
    .reverse()
    .map(([unit, size]) => {
      const amount = Math.floor(rest / size);
      rest -= amount * size;
      return amount > 0 ? `${amount}${unit}` : '';
    });
}

/** The reverse of `toSeconds`. */
export const toDuration = (seconds: number): string => inUnits(seconds).join('');

/** The two largest units, for time that is running out: `6d23h`, `5m10s`. */
export function timeLeft(milliseconds: number): string {
  const parts = inUnits(Math.max(1, Math.floor(milliseconds / 1000)));
  return parts.slice(parts.findIndex(Boolean)).slice(0, 2).join('');
}

/** Seconds in a duration that somebody typed. */
export function checkDuration(text: string): number {
  if (DURATION.test(text) && toSeconds(text) > 0) return toSeconds(text);
  throw new InputError(`${JSON.stringify(text.slice(0, 100))} is not a duration such as 30m, 12h or 7d.`);
}
