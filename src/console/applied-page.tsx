import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type ConfigKind, manyOf, nounOf, pluralOf, shortNameOf } from '../kinds/definition.js';
import type { SpecObject, KubeObject } from '../platform/kube/objects.js';
import { API_VERSION } from '../platform/names.js';
import { ApiError, call, withTag } from './api.js';
import type { Tone } from './badge.js';
import { Confirm, TypedDialog } from './dialogs.js';
import { DraftNotice, useDraft, type Version } from './draft.js';
import { Failure } from './notice.js';
import { ObjectList, pathOf, useObjects, type ListProps } from './object-list.js';
import { Page } from './page.js';
import { MissingRight, Offered } from './rights.js';

const specText = (spec: object = {}): string => JSON.stringify(spec, undefined, 2);

type SpecVersion = Version & Pick<KubeObject['metadata'], 'labels' | 'annotations'>;

async function readSpec(kind: ConfigKind, name: string, signal: AbortSignal): Promise<SpecVersion> {
  const { object, etag } = await withTag<SpecObject>(pathOf(kind, name), signal);
  const { labels, annotations } = object.metadata;
  return { text: specText(object.spec), etag, labels, annotations };
}

/** The spec is sent below a head that its writer doesn't see, so the lines of its faults are counted from its own first. */
async function putSpec(
  kind: ConfigKind,
  metadata: KubeObject['metadata'],
  spec: string,
  headers: Record<string, string>,
): Promise<void> {
  const head = [`apiVersion: ${API_VERSION}`, `kind: ${kind.name}`, `metadata: ${JSON.stringify(metadata)}`, 'spec:'];
  const yaml = [...head, spec.replace(/^/gm, '  ')].join('\n');
  await call(pathOf(kind, metadata.name), { method: 'PUT', headers, yaml }).catch((error: unknown) => {
    for (const problem of error instanceof ApiError ? error.problems : [])
      problem.line = problem.line && problem.line > head.length ? problem.line - head.length : undefined;
    throw error;
  });
}

interface EditProps {
  kind: ConfigKind;
  /** Absent for a new one. */
  existing?: string;
  template?: object;
  onClose: () => void;
}

function EditDialog({ kind, existing, template, onClose }: EditProps): VNode {
  const [name, setName] = useState(existing ?? '');
  const draft = useDraft(
    `${nounOf(kind)}/${existing ?? ''}`,
    existing ? (signal) => readSpec(kind, existing, signal) : specText(template),
  );
  const { text, base } = draft;
  const metadata = { name: name.trim(), labels: base?.labels, annotations: base?.annotations };
  const act = (): Promise<unknown> =>
    draft.send((headers) => putSpec(kind, metadata, text ?? '', headers)).then(draft.discard);
  return (
    <Confirm
      title={existing ? `Edit ${existing}` : `New ${nounOf(kind)}`}
      verb={`Apply ${nounOf(kind)}`}
      harmless
      allowed={metadata.name !== '' && text !== undefined}
      act={act}
      onClose={onClose}
    >
      {!existing && (
        <label>
          Name <input value={name} spellcheck={false} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
      )}
      <Failure error={draft.error} />
      {text !== undefined && (
        <label>
          Its spec, in JSON or YAML{' '}
          <textarea
            rows={14}
            value={text}
            spellcheck={false}
            onInput={(event) => draft.edit(event.currentTarget.value)}
          />
        </label>
      )}
      <DraftNotice draft={draft} />
    </Confirm>
  );
}

/** What a dialog that deletes one takes, but for its text. */
export interface DeleteProps {
  title: string;
  verb: string;
  name: string;
  act: () => Promise<unknown>;
  onClose: () => void;
}

const PlainDelete = (props: DeleteProps): VNode => <TypedDialog {...props}>This can't be undone.</TypedDialog>;

interface Props<T extends KubeObject> extends ListProps<T> {
  /** The spec that a new one starts from. */
  template?: object;
  DeleteDialog?: (props: DeleteProps) => VNode;
}

const TONES: Record<string, Tone> = {
  Ready: 'good',
  Synced: 'good',
  Complete: 'good',
  Ignored: 'idle',
  Paused: 'idle',
  Halted: 'bad',
  Invalid: 'bad',
};

/** The page of a kind that is only a manifest: it lists, edits and deletes. */
export function AppliedPage<T extends KubeObject>({ template, DeleteDialog = PlainDelete, ...list }: Props<T>): VNode {
  const { kind } = list;
  const [dialog, setDialog] = useState<{ edit?: string; remove?: string }>();
  const { value, error } = useObjects<T>(kind, dialog);
  const close = (): void => setDialog(undefined);
  const removing = dialog?.remove;
  const actions = (
    <Offered right={`create ${pluralOf(kind)}`}>
      <button class="primary" onClick={() => setDialog({})}>
        New {nounOf(kind)}
      </button>
    </Offered>
  );
  const buttons = (name: string): VNode => (
    <>
      <Offered right={`update ${pluralOf(kind)}`}>
        <button aria-label={`Edit ${name}`} onClick={() => setDialog({ edit: name })}>
          Edit
        </button>
      </Offered>
      <Offered right={`delete ${pluralOf(kind)}`}>
        <button class="danger" aria-label={`Delete ${name}`} onClick={() => setDialog({ remove: name })}>
          Delete
        </button>
      </Offered>
    </>
  );
  return (
    <Page title={manyOf(shortNameOf(kind))} nested actions={actions}>
      <Failure error={error} />
      <MissingRight right={`update ${pluralOf(kind)}`} doing={`Changing a ${nounOf(kind)}`} />
      {value && (
        <ObjectList
          {...list}
          title={manyOf(kind.name)}
          items={value.items}
          toneOf={(state) => TONES[state] ?? 'busy'}
          buttons={buttons}
        />
      )}
      {dialog && !removing && <EditDialog kind={kind} existing={dialog.edit} template={template} onClose={close} />}
      {removing && (
        <DeleteDialog
          title={`Delete ${removing}?`}
          verb={`Delete ${nounOf(kind)}`}
          name={removing}
          act={() => call(pathOf(kind, removing), { method: 'DELETE' })}
          onClose={close}
        />
      )}
    </Page>
  );
}
