import type { Operation } from '../../core/operation';
import { load } from './loading/operation';
import { plan } from './planning/operation';
import { unblockPlan } from './planning/remedy';
import { clearReceipts, receipts } from './receipts/operations';

export const CONTEXT_OPERATIONS: readonly Operation[] = [plan, unblockPlan, load, receipts, clearReceipts];
