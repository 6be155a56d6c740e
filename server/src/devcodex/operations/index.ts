import { config } from './config';
import { init } from './init';
import { load } from './load';
import { loadSelected } from './loadSelected';
import { override } from './override';
import { plan } from './plan';
import { clearReceipts, receipts } from './receipts';
import { resume } from './resume';
import { unblockPlan } from './unblockPlan';

export const OPERATIONS = [
  config,
  init,
  override,
  plan,
  unblockPlan,
  load,
  loadSelected,
  receipts,
  clearReceipts,
  resume,
];
