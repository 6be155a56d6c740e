/** Our receipt says delivered, never observed: we know what we printed, not what a model saw. */
import type { DevcodexOwnStatus } from '../api';
import type { OwnReceipt, StoredPlan } from '../ownFile';

/** The selected files that are not delivered yet. */
export function filesOwed(plan: StoredPlan, { deliveries }: OwnReceipt): string[] {
  const delivered = new Set(deliveries.filter(({ isDelivered }) => isDelivered).map(({ file }) => file));
  return plan.profile.selectedFiles.filter((file) => !delivered.has(file));
}

export function ownStatus(plan: StoredPlan, receipt: OwnReceipt): DevcodexOwnStatus {
  if (plan.exitCondition === 'blocked') return 'blocked';
  if (receipt.staleCode) return 'stale';
  if (filesOwed(plan, receipt).length === 0) return 'delivered';
  return receipt.deliveries.some(({ given, isDelivered }) => isDelivered || given.length > 0) ? 'partial' : 'planned';
}
