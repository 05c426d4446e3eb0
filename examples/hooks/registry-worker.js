// A Temporal worker for the Hook in registry.yaml. Each project is a folder.
// Usage: TEMPORAL_ADDRESS=… TEMPORAL_NAMESPACE=… node registry-worker.js FOLDER
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';

const [folder = 'projects'] = process.argv.slice(2);

const activities = {
  async createProject(name) {
    await mkdir(join(folder, name), { recursive: true });
    return `registry.example.com/${name}`;
  },
  deleteProject: (name) => rm(join(folder, name), { recursive: true, force: true }),
};

const worker = await Worker.create({
  connection: await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS }),
  namespace: process.env.TEMPORAL_NAMESPACE,
  taskQueue: 'registry',
  workflowsPath: fileURLToPath(new URL('registry-workflow.js', import.meta.url)),
  activities,
});
await worker.run();
