import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { href } from './route.js';

/** Does what loading a page would: sets the title, scrolls to the top and moves the focus, to `data-focus` or the h1. */
export function useArrival(title: string): RefObject<HTMLElement | null> {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Tenantry`;
    const find = (selector: string): HTMLElement | null => main.current!.querySelector(selector);
    (find('[data-focus]') ?? find('h1'))?.focus();
    scrollTo(0, 0);
  }, [title]);
  return main;
}

interface PageProps {
  title: string;
  /** Has a link back to the list. */
  nested?: boolean;
  badge?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, nested, badge, actions, children }: PageProps): VNode {
  return (
    <main class="stack" ref={useArrival(title)}>
      <div class="heading">
        {nested && (
          <a class="crumb" href={href.list}>
            Tenants
          </a>
        )}
        <h1 tabIndex={-1}>{title}</h1>
        {badge}
        <div class="actions">{actions}</div>
      </div>
      {children}
    </main>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
