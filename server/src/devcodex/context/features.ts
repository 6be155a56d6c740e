import type { Features } from '../../core/features';
import { changedLenses } from './views/changedLens';
import { homesWithOwnReceipts, planChoices, planPreview, receiptLine } from './views/lookups';
import { planDocument, planTree } from './views/planView';
import { receiptsTree } from './views/receiptsView';

export const CONTEXT_FEATURES: Features = {
  codeLenses: changedLenses,
  trees: { 'agentContracts.plan': planTree, 'agentContracts.receipts': receiptsTree },
  documents: { 'devcodex-plan': planDocument },
  lookups: {
    'devcodex.planChoices': planChoices,
    'devcodex.planPreview': planPreview,
    'devcodex.receiptLine': receiptLine,
    'devcodex.homesWithOwnReceipts': homesWithOwnReceipts,
  },
};
