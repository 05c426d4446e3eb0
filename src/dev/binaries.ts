import { join, resolve } from 'node:path';
import { UserError } from '../model/errors.js';
import { ensureCondaPackages, type InstallOptions } from './conda.js';
import { isExecutable } from './files.js';

export { ensureCondaPackages };

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl', 'temporal'];
const PINS = ['kubernetes-server=1.34.3', 'kubernetes-client=1.34.3', 'etcd=3.4.16', 'temporalio-cli=1.7.0'];

/** The folder that holds the local stack's programs: the one given, or else a cached install from conda-forge. */
export async function ensureBinaries(options: InstallOptions & { binDir?: string } = {}): Promise<string> {
  const given = options.binDir || process.env.TENANTRY_BIN_DIR;
  const binDir = given ? resolve(given) : await ensureCondaPackages(PINS, options);
  const missing = PROGRAMS.filter((program) => !isExecutable(join(binDir, program)));
  if (missing.length > 0) {
    const advice = given ? 'Add them or name another folder.' : `Delete ${resolve(binDir, '../..')} to install again.`;
    throw new UserError(`Missing or not executable in ${binDir}: ${missing.join(', ')}. ${advice}`);
  }
  return binDir;
}
