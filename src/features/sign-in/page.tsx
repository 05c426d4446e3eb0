import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Notice } from '../../console/notice.js';
import { useArrival } from '../../console/page.js';
import { signIn, type Credentials } from '../../console/token.js';

export function SignInPage({ provider, refusal }: Pick<Credentials, 'provider' | 'refusal'>): VNode {
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    signIn(field.current!.value.trim());
  };
  const withToken = (
    <form class="stack" onSubmit={submit}>
      <label>
        Kubernetes bearer token
        <input ref={field} type="password" autocomplete="off" required data-focus />
      </label>
      <button class={provider ? undefined : 'primary'}>Sign in</button>
      <p class="muted small">
        The token stays in this tab. For a service account, run <code>kubectl create token NAME</code>.
      </p>
    </form>
  );
  return (
    <main class="sign-in" ref={useArrival('Sign in')}>
      <div class="card stack">
        <img src="favicon.svg" alt="" width={40} height={40} />
        <h1>Sign in to Tenantry</h1>
        <p class="muted">The cluster's RBAC decides what you may see and do.</p>
        {refusal && <Notice tone="bad">{refusal}</Notice>}
        {provider ? (
          <>
            <a class="button primary" href={`auth/login?${new URLSearchParams({ to: location.hash })}`} data-focus>
              Sign in with {provider}
            </a>
            <details>
              <summary>Use a token instead</summary>
              {withToken}
            </details>
          </>
        ) : (
          withToken
        )}
      </div>
    </main>
  );
}
