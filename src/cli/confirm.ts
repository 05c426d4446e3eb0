import { createInterface } from 'node:readline';
import { InputError, UserError } from '../model/errors.js';

export async function confirmDeletion(noun: string, name: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new InputError(`Not deleted: there is no terminal to ask on. Add --yes to delete "${name}".`);
  process.stderr.write(`\nType the ${noun}'s name to delete it: `);
  for await (const answer of createInterface({ input: process.stdin })) {
    if (answer.trim() === name) return void process.stdin.unref();
    break;
  }
  process.stdin.unref();
  throw new UserError('Not deleted.');
}
