import type { VNode } from 'preact';
import { askTenant } from '../../../console/api.js';
import { Confirm, TypedDialog } from '../../../console/dialogs.js';
import { Offered } from '../../../console/rights.js';
import type { ButtonProps, DialogProps } from '../../../console/tenant-actions.js';
import { CA_WARNING } from './state.js';
import { certificateVerbs } from './verbs.js';

function RotateDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  const act = (): Promise<unknown> => askTenant(name, certificateVerbs.rotateCA);
  return (
    <Confirm title={`Rotate the CA of ${name}?`} verb="Begin rotation" harmless act={act} onClose={onClose}>
      <p>A new CA is trusted beside the old one, and everything keeps working until you complete the rotation.</p>
    </Confirm>
  );
}

function CompleteDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  const act = (): Promise<unknown> => askTenant(name, certificateVerbs.completeCARotation);
  return (
    <TypedDialog title={`Drop the old CA of ${name}?`} verb="Drop the old CA" name={name} act={act} onClose={onClose}>
      {CA_WARNING}
    </TypedDialog>
  );
}

export function CARotationButton({ tenant, actions: { open } }: ButtonProps): VNode | null {
  const { caRotation, id } = tenant.status?.controlPlane ?? {};
  if (caRotation?.stage === 'waiting')
    return (
      <Offered right={certificateVerbs.completeCARotation}>
        <button onClick={() => open(CompleteDialog)}>Complete the CA rotation</button>
      </Offered>
    );
  return id && !caRotation ? (
    <Offered right={certificateVerbs.rotateCA}>
      <button onClick={() => open(RotateDialog)}>Rotate the CA</button>
    </Offered>
  ) : null;
}
