import type { Features, Lookups } from '../../core/features';
import { changedLenses } from './changedLens';
import { homesWithOwnReceipts, planChoices, planPreview, receiptLine } from './lookups';
import { planDocument, planTree } from './planView';
import { receiptsTree } from './receiptsView';

export const LOOKUPS = {
  'devcodex.planChoices': planChoices,
  'devcodex.planPreview': planPreview,
  'devcodex.receiptLine': receiptLine,
  'devcodex.homesWithOwnReceipts': homesWithOwnReceipts,
} satisfies Lookups;

export const CONTEXT_FEATURES: Features = {
  codeLenses: changedLenses,
  trees: { 'agentContracts.plan': planTree, 'agentContracts.receipts': receiptsTree },
  documents: { 'devcodex-plan': planDocument },
  lookups: LOOKUPS,
};
