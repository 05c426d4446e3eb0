/** From one second until another, both since 1970. */
export type Span = [from: number, to: number];
/** An amount that held for a span. */
export type Run = [from: number, to: number, amount: number];

/** Runs are added in order of time. One that continues the last is merged with it. */
export function extend<T extends Span | Run>(runs: T[], next: T): void {
  const last = runs.at(-1);
  if (last?.[1] === next[0] && last[2] === next[2]) last[1] = next[1];
  else runs.push([...next] as T);
}

/** In amount-seconds. A span counts as an amount of one. */
export const integral = (runs: (Span | Run)[], [from, to]: Span): number =>
  runs.reduce(
    (sum, [start, end, amount = 1]) => sum + Math.max(0, Math.min(end, to) - Math.max(start, from)) * amount,
    0,
  );

/** The parts of `within` that none of the spans covers. */
export function gapsIn(spans: Span[], [from, to]: Span): Span[] {
  const gaps: Span[] = [];
  let reached = from;
  for (const [start, end] of [...spans.toSorted((a, b) => a[0] - b[0]), [to, to] satisfies Span]) {
    if (start > reached && reached < to) gaps.push([reached, Math.min(start, to)]);
    reached = Math.max(reached, end);
  }
  return gaps;
}

/** Cuts a span at each multiple of `step`. */
export function cut([from, to]: Span, step: number): Span[] {
  const parts: Span[] = [];
  for (let start = from; start < to; start = parts.at(-1)?.[1] ?? to)
    parts.push([start, Math.min(to, (Math.floor(start / step) + 1) * step)]);
  return parts;
}

/** Averages within each step, and never across a gap. Totals between multiples of the step stay as they were. */
export function coarsen(runs: Run[], covered: Span[], step: number): Run[] {
  const coarse: Run[] = [];
  for (const span of covered.flatMap((one) => cut(one, step))) {
    const average = integral(runs, span) / (span[1] - span[0]);
    if (average > 0) extend(coarse, [...span, Number(average.toPrecision(9))]);
  }
  return coarse;
}
