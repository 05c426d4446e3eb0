import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Notice } from './notice.js';
import { useArrival } from './page.js';
import { signIn } from './token.js';

export function SignIn({ refusal }: { refusal?: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    signIn(field.current!.value.trim());
  };
  return (
    <main class="sign-in" ref={useArrival('Sign in')}>
      <form class="card stack" onSubmit={submit}>
        <img src="favicon.svg" alt="" width={40} height={40} />
        <h1>Sign in to Tenantry</h1>
        <p class="muted">The cluster's RBAC decides what you may see and do. The token stays in this tab.</p>
        {refusal && <Notice tone="bad">{refusal}</Notice>}
        <label>
          Kubernetes bearer token
          <input ref={field} type="password" autocomplete="off" required data-focus />
        </label>
        <button class="primary">Sign in</button>
        <p class="muted small">
          For a service account, run <code>kubectl create token NAME</code>.
        </p>
      </form>
    </main>
  );
}
