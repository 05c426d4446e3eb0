import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BUSYBOX_IMAGE } from '../../../src/dev/images.js';
import { eventually } from '../../support/eventually.js';
import { userAt } from '../../support/gateway.js';
import { pod, send } from '../../support/objects.js';
import { run } from '../../support/stack.js';

export function testGatewayOnPods(stack) {
  test('exec, logs -f and port-forward pass through the gateway, and end with the credential', async () => {
    const [gateway] = await Promise.all([
      stack.session.startGateway(),
      stack.apply('shell', { podSecurity: 'baseline' }),
    ]);
    await stack.readyForPods('shell-default');
    const user = userAt(stack, await stack.kubeconfigOf('shell'), gateway.url);
    const script =
      'echo served > /index.html; busybox httpd -p 8080 -h /; i=0; while sleep 1; do echo tick $((i=i+1)); done';
    const containers = [
      { name: 'main', image: BUSYBOX_IMAGE, imagePullPolicy: 'Never', command: ['sh', '-c', script] },
    ];
    await send(user.kube, pod('shell-default', 'box', undefined, { containers, terminationGracePeriodSeconds: 0 }));
    expect(await user.kubectl('wait', '--for=condition=Ready', 'pod/box', '--timeout=120s')).toMatchObject({ code: 0 });

    const kubectl = join(stack.servers.binDir, 'kubectl');
    const open = (env, ...args) => {
      const child = spawn(kubectl, ['--cache-dir', join(stack.dir, 'kubectl-cache'), ...args], { env });
      const session = { printed: '', ended: false };
      child.on('exit', () => (session.ended = true)).stdout.on('data', (chunk) => (session.printed += chunk));
      onTestFinished(() => void child.kill());
      return session;
    };
    const sessions = [];
    // By WebSocket, and by SPDY.
    for (const flag of ['true', 'false']) {
      const env = {
        HOME: stack.dir,
        KUBECONFIG: user.kubeconfig,
        KUBECTL_REMOTE_COMMAND_WEBSOCKETS: flag,
        KUBECTL_PORT_FORWARD_WEBSOCKETS: flag,
      };
      const ran = await run(kubectl, ['exec', '-i', 'box', '--', 'sh', '-c', 'read word; echo got $word; exit 3'], {
        env,
        input: 'this\n',
      });
      expect(ran).toMatchObject({ code: 3, stdout: 'got this\n' });
      const forward = open(env, 'port-forward', 'box', ':8080');
      await eventually(() => forward.printed).toMatch(/127\.0\.0\.1:\d+/);
      expect(await (await fetch(`http://${/127\.0\.0\.1:\d+/.exec(forward.printed)[0]}/`)).text()).toBe('served\n');
      sessions.push(open(env, 'exec', 'box', '--', 'sh', '-c', 'while sleep 1; do echo tick; done'));
    }
    sessions.push(open({ KUBECONFIG: user.kubeconfig }, 'logs', '-f', '--tail=0', 'box'));
    for (const session of sessions) await eventually(() => session.printed).toMatch(/tick[^]*tick/);

    await stack.client.wait(await stack.client.rotate('shell'));
    await eventually(() => sessions.map(({ ended }) => ended)).toEqual([true, true, true]);
    await Promise.all([gateway.stop(), stack.remove('shell')]);
  });
}
