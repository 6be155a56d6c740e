/** A record, ready for its rules. */
import { query, type Files } from '../../../core/files/files';
import { parseJson, propertyAt, spanOf, type JsonNode } from '../../../core/json/document';
import { t } from '../../../core/language';
import type { EditorCommand } from '../../../core/rules/rule';
import type { Span } from '../../../core/text/textFile';
import type { Target } from '../../model/layout/target';
import type { DevcodexNodeData, DevcodexSourceStanding } from '../../plans/api';
import { replanCall } from '../../plans/planning/replan';
import { recordedTarget } from '../../plans/sources';
import { contradictionOf, type Contradiction, type KeyPath } from '../../plans/state/contradictions';
import { standingsOf } from '../../plans/state/freshness';
import type { SessionRecord } from '../../plans/state/hookState';
import { isTaskSlotPath } from '../../plans/state/statePaths';

export const STATUS: KeyPath = ['receipt', 'status'];

export interface RecordSubject {
  readonly record: SessionRecord;
  readonly target: Target | undefined;
  readonly contradiction: Contradiction | undefined;
  readonly sources: readonly DevcodexSourceStanding[];
  /** The place and commands of a report on a key. These files are machine-written, so one can only plan again. */
  at(keys: KeyPath): { readonly path: string; readonly span: Span; readonly commands: EditorCommand[] };
}

/** A state file's syntax tree, parsed only to place a finding, since most records have none. */
const treeOf = query((files, path): JsonNode | undefined => parseJson(files.read(path)?.text ?? '').root, {
  heavy: true,
});

/** The span of a key in a state file, or else of the nearest key above it that is there. */
export function keySpan(files: Files, path: string, keys: KeyPath): Span {
  const tree = treeOf(files, path);
  const root = isTaskSlotPath(path) ? propertyAt(tree, 'state')?.value : tree;
  for (let length = keys.length; length >= 0; length--) {
    const property = propertyAt(root, 'contextAcquisition', ...keys.slice(0, length));
    if (property) return spanOf(property.key);
  }
  return { start: 0, end: 0 };
}

export function planAgainCommand(target: Target, plan: unknown): EditorCommand {
  const data: DevcodexNodeData = { plan: replanCall(target, plan) };
  return { title: t('Plan again', '重新生成计划'), command: 'agentContracts.devcodex.planAgain', arguments: [data] };
}

export function recordSubject(files: Files, home: string, record: SessionRecord): RecordSubject {
  const { path, plan, project } = record;
  const target = recordedTarget(files, home, project);
  return {
    record,
    target,
    contradiction: contradictionOf(record),
    sources: standingsOf(files, target, record),
    at: (keys) => ({
      path,
      span: keySpan(files, path, keys),
      commands: target ? [planAgainCommand(target, plan)] : [],
    }),
  };
}
