import { duration, optional, timestamp } from '../../platform/schema/fields.js';

export const expiryFields = {
  expiresAt: optional(
    timestamp,
    'When the tenant is deleted, as its deletion settings say. Setting it takes the right to delete the tenant. Default: never.',
  ),
};

export const claimExpiryFields = {
  ttl: optional(duration, 'How long after its creation the claim is deleted, such as 3d. Default: never.'),
};
