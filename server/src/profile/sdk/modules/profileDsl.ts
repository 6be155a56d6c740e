import { nodeConstructor } from '../element';
import type { HostReminderProps } from '../types/nodes';

export * from '../nodes';
export type * from '../types/nodes';

/** Tells the model where its tools work. Only the legacy host has it. */
export const RuntimeLocationReminder = nodeConstructor<HostReminderProps & { mode?: 'workspace' | 'userAssets' }>(
  'RuntimeLocationReminder',
);
