import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

export interface Shell {
  /** Gives both of the command's outputs, in the order in which a terminal would show them. */
  run(command: string): Promise<{ printed: string; code: number }>;
  close(): void;
}

/** One bash, in which variables and functions last from command to command, as in a reader's terminal. */
export function openShell(cwd: string, env: NodeJS.ProcessEnv): Shell {
  const bash = spawn('bash', ['-o', 'pipefail'], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: bash.stdout })[Symbol.asyncIterator]();
  const end = randomUUID();
  return {
    async run(command) {
      bash.stdin.write(`{ ${command}\n} < /dev/null 2>&1; echo "${end}$?"\n`);
      let printed = '';
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const [text, code] = line.value.split(end);
        if (code !== undefined) return { printed: printed + text, code: Number(code) };
        printed += `${text}\n`;
      }
      throw new Error(`The shell ended at: ${command}\n${printed}`);
    },
    // A page that fails halfway leaves its servers running.
    close: () => void bash.stdin.end('jobs -p | xargs -r kill 2> /dev/null\n'),
  };
}
