import type { VNode } from 'preact';
import { AppliedPage } from '../../console/applied-page.js';
import { HOOK } from './kind.js';
import type { HookSpec } from './schema.js';

const TEMPLATE: HookSpec = {
  selector: { matchLabels: { dns: 'managed' } },
  http: { url: 'https://dns.example.com/tenants', secret: 'dns-hook' },
};

export const HooksPage = (): VNode => <AppliedPage kind={HOOK} template={TEMPLATE} />;
