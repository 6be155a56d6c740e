import type { Operation } from '../../core/operation';
import { config } from './config';
import { init } from './init';
import { load } from './load';
import { override } from './override';
import { plan } from './plan';
import { clearReceipts, receipts } from './receipts';
import { unblockPlan } from './unblockPlan';

export const OPERATIONS: readonly Operation[] = [
  config,
  init,
  override,
  plan,
  unblockPlan,
  load,
  receipts,
  clearReceipts,
];
