import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Tenantry } from '../../src/client/tenantry.js';
import { readBody, readLines } from '../../src/platform/kube/body.js';

/** The holder of a kubeconfig, with its server replaced if a `url` is given. */
export function userAt(stack, kubeconfigFile, url = undefined) {
  const config = parse(readFileSync(kubeconfigFile, 'utf8'));
  if (url) config.clusters[0].cluster.server = url;
  const kubeconfig = stack.file(JSON.stringify(config));
  const { kube } = new Tenantry({ kubeconfig }).session;
  const open = (path, { method = 'GET', headers = {}, body, signal = new AbortController().signal } = {}) =>
    kube.transport.send({ method, path, headers, body, signal });
  return {
    kubeconfig,
    kube,
    open,
    kubectl: (...args) => stack.kubectl(args, { kubeconfig }),
    /** The status and the JSON of one request. */
    async send(path, options = undefined) {
      const response = await open(path, options);
      return { status: response.statusCode, body: JSON.parse(await readBody(response)) };
    },
    /** Gathers a watch's events until it ends or `stop` is called. */
    async watch(path) {
      const response = await open(path);
      const watch = { status: response.statusCode, events: [], ended: false, stop: () => response.destroy() };
      void (async () => {
        for await (const line of readLines(response)) watch.events.push(JSON.parse(line));
      })()
        .catch(() => {})
        .then(() => (watch.ended = true));
      return watch;
    },
  };
}

export const keyOf = ({ metadata }) => [metadata.namespace, metadata.name].filter(Boolean).join('/');
