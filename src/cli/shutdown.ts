/** Fires on Ctrl-C, SIGTERM or a closed terminal. Later signals are ignored, since npm passes on a second copy of each. */
export function shutdownSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
  return stop.signal;
}
