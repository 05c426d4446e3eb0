import { z } from 'zod';
import { withRules } from './rule.js';

const named = (names: string): string =>
  names
    .split(' ')
    .flatMap((name) => [name, name.toUpperCase(), name.toLowerCase()])
    .join('|');

function field(values: string): string {
  const range = `([*]|(${values})(-(${values}))?)(/[1-9][0-9]?)?`;
  return `${range}(,${range})*`;
}

const [MINUTE, HOUR, DAY, MONTH, WEEKDAY] = [
  '[0-5]?[0-9]',
  '[01]?[0-9]|2[0-3]',
  '0?[1-9]|[12][0-9]|3[01]',
  `0?[1-9]|1[0-2]|${named('Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec')}`,
  `[0-7]|${named('Sun Mon Tue Wed Thu Fri Sat')}`,
].map(field);

/** Given both a day and a weekday, cron runs on either and Temporal only on both. So one of them must be *. */
const CRON = `^(@(hourly|daily|weekly|monthly)|${MINUTE} +${HOUR} +(${DAY} +${MONTH} +[*]|[*] +${MONTH} +${WEEKDAY}))$`;

export const cron = withRules(z.string().max(200), {
  message:
    'must be five cron fields (minute 0-59, hour 0-23, day, month, weekday) such as "0 3 * * 1-5", with * for the day or the weekday, or @hourly, @daily, @weekly or @monthly',
  check: (text) => new RegExp(CRON).test(text),
  cel: `self.matches('${CRON}')`,
  costly: true,
});

function isTimeZone(timeZone: string): boolean {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    // JavaScript ignores the case of a name, and Temporal doesn't.
    return known === timeZone || known.toLowerCase() !== timeZone.toLowerCase();
  } catch {
    return false;
  }
}

export const timeZone = withRules(z.string().max(64), {
  message: 'must be the name of a time zone, such as Europe/Berlin or UTC',
  check: (name) => /^[A-Z]/.test(name) && isTimeZone(name),
  cel: "self.matches('^[A-Z]') && timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0",
  costly: true,
})
  .optional()
  .describe('Default: UTC.');
