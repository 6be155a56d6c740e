/** The least of a profile that a request must read. It needs only the names of the files. */
import { LOCAL_CONFIG } from '../../upstream/names';
import { CHANGING_INTENTS, CORE_PREFIXES, FULL_READ_TYPES, PREFIXES } from '../../upstream/planning';
import { BASELINE_FILES } from '../sources';
import type { PlanRequest } from './request';

type SelectionReason = 'explicit-selector' | 'full-read' | 'intent-change-type';

export interface Selection {
  /** Why everything is read. `null` unless it is a full read. */
  readonly fullReadReason: string | null;
  readonly selected: ReadonlyMap<string, SelectionReason>;
  readonly excluded: readonly string[];
  /** Markdown that is neither catalogued nor selected. */
  readonly unclassified: readonly string[];
}

function reasonForFullRead(request: PlanRequest): string | null {
  if (request.fullReason !== undefined) return request.fullReason;
  if (request.intent === 'audit') return 'audit-intent';
  if (request.isLowConfidence) return 'low-confidence';
  if (request.crossService) return 'cross-service';
  return FULL_READ_TYPES.find((type) => request.changeTypes.includes(type)) ?? null;
}

function prefixesFor({ intent, changeTypes }: PlanRequest): Set<string> {
  const prefixes = changeTypes.flatMap((type) => PREFIXES[type] ?? []);
  const widens = CHANGING_INTENTS.includes(intent) && prefixes.some((prefix) => CORE_PREFIXES.includes(prefix));
  return new Set(widens ? [...prefixes, ...CORE_PREFIXES] : prefixes);
}

/** Divides `existing` into selected, excluded and unclassified files, in its order and without the baseline. */
export function select(
  request: PlanRequest,
  existing: readonly string[],
  isCatalogued: (file: string) => boolean,
): Selection {
  const fullReadReason = reasonForFullRead(request);
  const isFull = fullReadReason !== null;
  const prefixes = prefixesFor(request);
  const isNeeded = (file: string): boolean => {
    if (file === LOCAL_CONFIG) return request.local && (isFull || request.changeTypes.includes('config'));
    return isCatalogued(file) && /^\d\d-/.test(file) && (isFull || prefixes.has(file.slice(0, 2)));
  };
  const selected = new Map<string, SelectionReason>();
  const excluded: string[] = [];
  const unclassified: string[] = [];
  for (const file of existing) {
    if (BASELINE_FILES.includes(file)) continue;
    if (request.selectors.has(file)) selected.set(file, 'explicit-selector');
    else if (isNeeded(file)) selected.set(file, isFull ? 'full-read' : 'intent-change-type');
    else (file === LOCAL_CONFIG || isCatalogued(file) ? excluded : unclassified).push(file);
  }
  return { fullReadReason, selected, excluded, unclassified };
}
