import type { Features, Lookups } from '../../core/features';
import { changedLenses } from './changedLens';
import { homesWithOwnReceipts, planChoices, planPreview, receiptLine } from './lookups';
import { planDocument, planTree } from './planView';
import { projectsTree } from './projectsView';
import { receiptsTree } from './receiptsView';
import { openTasks } from './taskNodes';

export const LOOKUPS = {
  'devcodex.planChoices': planChoices,
  'devcodex.planPreview': planPreview,
  'devcodex.receiptLine': receiptLine,
  'devcodex.homesWithOwnReceipts': homesWithOwnReceipts,
  'devcodex.openTasks': openTasks,
} satisfies Lookups;

export const CONTEXT_FEATURES: Features = {
  codeLenses: changedLenses,
  trees: {
    'agentContracts.devcodexProjects': projectsTree,
    'agentContracts.plan': planTree,
    'agentContracts.receipts': receiptsTree,
  },
  documents: { 'devcodex-plan': planDocument },
  lookups: LOOKUPS,
};
