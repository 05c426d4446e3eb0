import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pluralOf } from '../kinds/definition.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { SYSTEM_NAMESPACE } from '../tenant/names.js';
import { call, createOnly, json, withTag, type Session } from './api.js';
import type { Tone } from './badge.js';
import { Confirm, type ConfirmProps } from './dialogs.js';
import { useLoaded } from './loading.js';
import { Failure, Notice } from './notice.js';
import { ObjectList, pathOf, useObjects, type ListProps } from './object-list.js';
import { Page } from './page.js';
import { Offered } from './rights.js';

export interface FormProps<T> {
  /** The one whose settings and credentials are being replaced; absent for a new one. */
  existing?: T;
  /** What its dialog takes to store this body under this name. */
  saving: (name: string, body: string) => Omit<ConfirmProps, 'children'>;
}

interface SavingProps<T extends KubeObject> extends Pick<Props<T>, 'kind' | 'noun' | 'Form'> {
  onClose: () => void;
}

function Adding<T extends KubeObject>({ kind, noun, Form, onClose }: SavingProps<T>): VNode {
  const saving: FormProps<T>['saving'] = (name, body) => ({
    title: `Add a ${noun}`,
    verb: `Add ${noun}`,
    harmless: true,
    act: () => createOnly(pathOf(kind, name.trim()), body),
    onClose,
  });
  return <Form saving={saving} />;
}

function Replacing<T extends KubeObject>({ name, kind, Form, onClose }: SavingProps<T> & { name: string }): VNode {
  const { value, error } = useLoaded((signal) => withTag<T>(pathOf(kind, name), signal), []);
  if (!value) return <Failure error={error} />;
  const saving: FormProps<T>['saving'] = (_, yaml) => ({
    title: `Replace the credentials of ${name}`,
    verb: 'Replace credentials',
    act: () => call(pathOf(kind, name), { method: 'PUT', headers: { 'if-match': value.etag }, yaml }),
    onClose,
  });
  return <Form existing={value.object} saving={saving} />;
}

interface Props<T extends KubeObject> extends ListProps<T> {
  title: string;
  noun: string;
  /** The name of one that has no credentials and can't be removed. */
  fixed?: string;
  Form: (props: FormProps<T>) => VNode;
  /** Edits one's labels. */
  Labelling?: (props: { name: string; onClose: () => void }) => VNode;
  below?: (items: T[]) => VNode;
  /** What removing one means. */
  children: ComponentChildren;
}

const toneOf = (state: string): Tone =>
  state === 'Ready' ? 'good' : ['Pending', 'Preparing'].includes(state) ? 'busy' : 'bad';

/** The page of a kind that administrators register with credentials. */
export function RegisteredPage<T extends KubeObject>(props: Props<T>): VNode {
  const { kind, title, noun, facts, fixed, Form, Labelling, below, children } = props;
  const resource = pluralOf(kind);
  const [dialog, setDialog] = useState<{ add?: true; label?: string; replace?: string; remove?: string }>();
  const { value: session } = useLoaded((signal) => json<Session>('v1/session', { signal }), []);
  const denied = session !== undefined && !session.mayAdd.includes(resource);
  const { value, error } = useObjects<T>(kind, dialog);
  const close = (): void => setDialog(undefined);
  const removing = dialog?.remove;
  const actions = (
    <button class="primary" disabled={denied} onClick={() => setDialog({ add: true })}>
      Add a {noun}
    </button>
  );
  const buttons = (name: string): VNode => (
    <>
      {Labelling && (
        <Offered right={`update ${resource}`}>
          <button aria-label={`Edit the labels of ${name}`} onClick={() => setDialog({ label: name })}>
            Labels
          </button>
        </Offered>
      )}
      {name !== fixed && !denied && (
        <button aria-label={`Replace the credentials of ${name}`} onClick={() => setDialog({ replace: name })}>
          Credentials
        </button>
      )}
      {name !== fixed && (
        <Offered right={`delete ${resource}`}>
          <button class="danger" aria-label={`Remove ${name}`} onClick={() => setDialog({ remove: name })}>
            Remove
          </button>
        </Offered>
      )}
    </>
  );
  return (
    <Page title={title} nested actions={actions}>
      <Failure error={error} />
      {denied && (
        <Notice tone="idle">
          Adding a {noun} takes the ClusterRole cluster-admin: {session.user} lacks the right to create {resource}, or
          Secrets in {SYSTEM_NAMESPACE}.
        </Notice>
      )}
      {value && <ObjectList title="Registered" items={value.items} {...{ kind, facts, toneOf, buttons }} />}
      {value && below?.(value.items)}
      {dialog?.add && <Adding {...{ kind, noun, Form }} onClose={close} />}
      {dialog?.replace && (
        <Replacing key={dialog.replace} name={dialog.replace} {...{ kind, noun, Form }} onClose={close} />
      )}
      {dialog?.label && Labelling && <Labelling name={dialog.label} onClose={close} />}
      {removing && (
        <Confirm
          title={`Remove ${removing}?`}
          verb={`Remove ${noun}`}
          act={() => call(pathOf(kind, removing), { method: 'DELETE' })}
          onClose={close}
        >
          <p>{children}</p>
        </Confirm>
      )}
    </Page>
  );
}
