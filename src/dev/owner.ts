import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hasCode } from './files.js';

/** A unique file name that tells, after a crash, whether the process that made it still runs. */
export function ownerTag(): string {
  return [process.pid, startTime(process.pid) ?? '', randomBytes(4).toString('hex')].join('-');
}

/** The pid behind a tag, unless that process has ended. */
export function livingOwner(tag: string): number | undefined {
  const [, digits, started] = /^(\d+)-(\d*)-/.exec(tag) ?? [];
  const pid = Number(digits);
  if (!pid) return undefined;
  return (started ? startTime(pid) === started : exists(pid)) ? pid : undefined;
}

/** Linux only. Tells a process from a later one with the same pid, which is the rule in containers. */
function startTime(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
