import { readFileSync } from 'node:fs';
import { InputError, messageOf } from '../model/errors.js';

export function readGivenFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`Can't read ${path}: ${messageOf(error)}`);
  }
}
