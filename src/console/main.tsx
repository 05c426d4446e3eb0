import { render, type VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { SignInPage } from '../features/sign-in/page.js';
import { json, type Session } from './api.js';
import { EditPage, NewPage } from './editor.js';
import { ListPage } from './list-page.js';
import { useLoaded, useTask } from './loading.js';
import { Failure } from './notice.js';
import { Requires, RightsProvider, useMay } from './rights.js';
import { go, href, useRoute, type Route } from './route.js';
import { SECTIONS } from './sections.js';
import { TenantPage } from './tenant-page.js';
import { loadSignInState, signOut, takeTokenFromUrl, useCredentials } from './token.js';

/** `/` leads to the search field from any page. */
function searchOnSlash(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest('input, textarea, dialog');
  if (event.key !== '/' || event.ctrlKey || event.metaKey || typing || document.querySelector('textarea')) return;
  event.preventDefault();
  const search = document.querySelector<HTMLInputElement>('#search');
  if (search) search.focus();
  else go(href.list);
}

const isAt = (route: Route, title: string): boolean => route.page === 'other' && route.hash === href.section(title);

function Content({ route, session }: { route: Route; session?: Session }): VNode {
  switch (route.page) {
    case 'other': {
      const section = SECTIONS.find(({ title }) => isAt(route, title));
      return section ? (
        <Requires right={section.right} title={section.title}>
          <section.Content />
        </Requires>
      ) : (
        <ListPage />
      );
    }
    case 'new':
      return (
        <Requires right="create tenants" title="New tenant">
          <NewPage />
        </Requires>
      );
    case 'edit':
      return (
        <RightsProvider key={route.name} tenant={route.name}>
          <Requires right="update tenants" title={`Edit ${route.name}`}>
            <EditPage name={route.name} />
          </Requires>
        </RightsProvider>
      );
    case 'tenant':
      return (
        <RightsProvider key={route.name} tenant={route.name}>
          <TenantPage name={route.name} temporalUrl={session?.temporalUrl} />
        </RightsProvider>
      );
  }
}

function Console(): VNode {
  const route = useRoute();
  const may = useMay();
  const leaving = useTask();
  const { value: session } = useLoaded((signal) => json<Session>('v1/session', { signal }), []);
  useEffect(() => {
    addEventListener('keydown', searchOnSlash);
    return () => removeEventListener('keydown', searchOnSlash);
  }, []);
  return (
    <>
      <header class="top">
        <a class="brand" href={href.list}>
          <img src="favicon.svg" alt="" width={24} height={24} /> Tenantry
        </a>
        <nav>
          {SECTIONS.filter(({ right }) => may(right)).map(({ title }) => (
            <a href={href.section(title)} aria-current={isAt(route, title) && 'page'}>
              {title}
            </a>
          ))}
        </nav>
        <span class="user">{session?.user}</span>
        <button class="quiet" onClick={() => leaving.run(signOut)}>
          Sign out
        </button>
      </header>
      <Failure error={leaving.error} />
      <Content route={route} session={session} />
    </>
  );
}

function App(): VNode | null {
  const { token, signedIn, provider, refusal } = useCredentials();
  if (token ?? signedIn)
    return (
      <RightsProvider key={token}>
        <Console />
      </RightsProvider>
    );
  return signedIn === undefined ? null : <SignInPage key={provider} provider={provider} refusal={refusal} />;
}

void loadSignInState();
takeTokenFromUrl();
addEventListener('hashchange', takeTokenFromUrl);
render(<App />, document.getElementById('app')!);
