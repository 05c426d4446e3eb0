import type { KubeObject } from '../model/objects.js';
import { refusalsOf } from '../plane/objections.js';
import type { Plane } from '../plane/plane.js';
import { minorOf, MOST_SKEW } from '../plane/versions.js';
import { summarize } from '../render/compare.js';
import { connect } from './boot-control-plane.js';
import { Terminal } from './failures.js';
import { planeOf } from './host-control-plane.js';
import type { Pass } from './pass.js';
import { amendRecord } from './storage.js';

type Node = KubeObject & { status?: { nodeInfo?: { kubeletVersion?: string } } };

export function checkAllowed(plane: Plane, field: string): void {
  const refusal = refusalsOf(plane).find(({ path }) => path.at(-1) === field);
  if (refusal) throw new Terminal(`${refusal.path.join('.')}: ${refusal.message}`);
}

/** Nodes are held against the last version, so that an upgrade which can't end doesn't begin. */
export async function checkUpgrade(pass: Pass): Promise<void> {
  const plane = await planeOf(pass);
  const { version } = plane.spec;
  checkAllowed(plane, 'version');
  const behind: string[] = [];
  await (
    await connect(pass, plane)
  ).forEach<Node>('Node', {}, ({ metadata, status }) => {
    const kubelet = status?.nodeInfo?.kubeletVersion ?? '';
    if (minorOf(version) - minorOf(kubelet) > MOST_SKEW) behind.push(`${metadata.name} (${kubelet.slice(0, 30)})`);
  });
  if (behind.length > 0)
    throw new Terminal(
      `spec.controlPlane.version: ${version} needs kubelets of v1.${minorOf(version) - MOST_SKEW} or later; first upgrade ${summarize(behind)}`,
    );
}

export function raiseVersion(pass: Pass): Promise<void> {
  return pass.racing(async () => {
    const { hop, hops, version, name } = await planeOf(pass);
    if (hop || !hops[0]) return;
    await amendRecord(pass, { hop: { version: hops[0] } });
    pass.changes.changes.push({ action: 'configured', object: `Tenant/${name}`, detail: `${version} → ${hops[0]}` });
  });
}
