import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DNS_LABEL } from '../tenant/names.js';
import { LONGEST_SEARCH, type SearchPage } from '../tenant/search.js';
import type { Phase } from '../tenant/status/schema.js';
import { Badge, Labels, PHASE_TONES, PhaseBadge } from './badge.js';
import { useLiveList, type LiveList } from './live-list.js';
import { ConnectionNotice } from './notice.js';
import { Page } from './page.js';
import { Offered } from './rights.js';
import { go, href, useParameter } from './route.js';
import { Time } from './time.js';

const count = (number: number): string => number.toLocaleString('en');
const sizeOf = ({ phases }: SearchPage): number => Object.values(phases).reduce((sum, size) => sum + size, 0);
const rangeOf = ({ items, offset, total }: SearchPage): string =>
  `${count(offset + 1)} to ${count(offset + items.length)} of ${count(total)}`;

const stops = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('#search, .tenants a')];

function PhaseFilter(props: { page: SearchPage; chosen: string; choose: (phase: string) => void }): VNode {
  const { page, chosen, choose } = props;
  return (
    <div class="filters" role="group" aria-label="Phase">
      {['', ...Object.keys(PHASE_TONES)].map((phase) => {
        const size = phase ? (page.phases[phase as Phase] ?? 0) : sizeOf(page);
        return (
          (size > 0 || !phase || phase === chosen) && (
            <button key={phase} class="quiet" aria-pressed={phase === chosen} onClick={() => choose(phase)}>
              {phase || 'All'} <span class="muted">{count(size)}</span>
            </button>
          )
        );
      })}
    </div>
  );
}

function Table({ page, list: { current, next, previous } }: { page: SearchPage; list: LiveList }): VNode {
  return (
    <div class="card flush">
      <table class="tenants" aria-busy={!current}>
        <thead>
          <tr>
            {['Name', 'Phase', 'Status', 'Labels', 'Namespaces', 'Created'].map((title) => (
              <th>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {page.items.map(({ name, phase, paused, message, labels, namespaces, createdAt }) => (
            <tr key={name}>
              <td>
                <a href={href.tenant(name)} title={name}>
                  {name}
                </a>
              </td>
              <td>
                <PhaseBadge phase={phase} /> {paused && <Badge tone="idle">Paused</Badge>}
              </td>
              <td class="muted" title={message}>
                {message || 'waiting for a worker'}
              </td>
              <td>
                <Labels labels={labels} />
              </td>
              <td>{namespaces}</td>
              <td class="muted">
                <Time at={createdAt} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {page.total > page.items.length && (
        <footer class="muted">
          {rangeOf(page)}
          {/* Not `disabled`, which would drop the focus on the last page. */}
          <div class="actions" role="group" aria-label="Pages">
            <button aria-disabled={!previous} onClick={previous}>
              Previous
            </button>
            <button aria-disabled={!page.continue} onClick={next}>
              Next
            </button>
          </div>
        </footer>
      )}
    </div>
  );
}

function Empty({ filtered }: { filtered: boolean }): VNode {
  return (
    <div class="card empty" role="status">
      <h2>{filtered ? 'No tenant matches' : 'No tenants yet'}</h2>
      <p class="muted">
        {filtered
          ? 'Search looks at names, labels, phases and status messages.'
          : 'Tenants that you may see appear here as soon as they are created.'}
      </p>
    </div>
  );
}

/** Keys may be quicker than the server. What they ask of a search's result waits for it, and further typing drops that. */
function useResult({ page, current, connection }: LiveList, typed: string): (act: (page?: SearchPage) => void) => void {
  const waiting = useRef<{ typed: string; act: (page?: SearchPage) => void } | undefined>(undefined);
  const settle = (): void => {
    const asked = waiting.current;
    if (asked?.typed === typed && !current && connection.error === undefined) return;
    waiting.current = undefined;
    if (asked?.typed === typed) asked.act(current ? page : undefined);
  };
  useLayoutEffect(settle);
  return (act) => {
    waiting.current = { typed, act };
    settle();
  };
}

export function ListPage(): VNode {
  const [query, setQuery] = useParameter('q');
  const [asked, setPhase] = useParameter('phase');
  const phase = Object.hasOwn(PHASE_TONES, asked) ? asked : '';
  const typed = query.trim();
  const list = useLiveList(typed, phase);
  const { page, arrived, current, connection } = list;
  const withResult = useResult(list, typed);
  const unlisted = current && DNS_LABEL.test(typed) && page?.offset === 0 && page.items[0]?.name !== typed;
  const openFirst = (event: Event): void => {
    event.preventDefault();
    withResult((result) => {
      // A deleted tenant has a page too, and someone who may not list tenants can still open their own.
      const name = result?.items[0]?.name ?? typed;
      if (DNS_LABEL.test(name)) go(href.tenant(name));
    });
  };
  /** The arrow keys walk from the search field through the tenants. */
  const walk = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = stops().indexOf(event.target as HTMLElement);
    if (!step || index < 0) return;
    event.preventDefault();
    const move = (): void => stops()[index + step]?.focus();
    if (index === 0) withResult(move);
    else move();
  };
  const create = (
    <Offered right="create tenants">
      <a class="button primary" href={href.new}>
        New tenant
      </a>
    </Offered>
  );
  return (
    <Page title="Tenants" actions={create}>
      <ConnectionNotice connection={connection} />
      <div class="stack" onKeyDown={walk}>
        <div class="toolbar">
          <form role="search" onSubmit={openFirst}>
            <input
              id="search"
              type="search"
              aria-label="Search tenants"
              placeholder={connection.refused ? 'Open a tenant by name' : 'Search by name, label or status'}
              autocomplete="off"
              maxLength={LONGEST_SEARCH}
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
              data-focus
            />
            <kbd aria-hidden>/</kbd>
          </form>
          {page && <PhaseFilter page={page} chosen={phase} choose={setPhase} />}
        </div>
        {page && page.items.length > 0 && <Table page={page} list={list} />}
        {page?.items.length === 0 && <Empty filtered={sizeOf(page) > 0 || typed !== ''} />}
        <p class="spoken" aria-live="polite">
          {arrived && arrived.total > 0 && `Tenants ${rangeOf(arrived)}`}
        </p>
        {unlisted && (
          <p class="muted">
            A deleted tenant keeps its history: <a href={href.tenant(typed)}>Look up "{typed}"</a>
          </p>
        )}
      </div>
    </Page>
  );
}
