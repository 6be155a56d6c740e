/** What the client's commands ask before they act. */
import type { WorkspaceView } from '../../core/features';
import { t, type Text } from '../../core/language';
import { canonical } from '../../core/paths';
import { targetLabel } from '../model/layout/target';
import type { DevcodexPlanChoices, DevcodexPreviewRequest } from '../plans/api';
import { sizeOf, sourceRefsOf } from '../plans/planning/baseline';
import { callFor } from '../plans/planning/replan';
import { needsChangeTypes } from '../plans/planning/request';
import { survey } from '../plans/planning/survey';
import { ownPaths } from '../plans/stored/store';
import { keySpan, STATUS } from '../rules/state/subject';
import { CHANGE_TYPES, INTENTS, type Intent } from '../upstream/planning';
import { homesOf, targetsOf } from './activity';
import { bytesText, joined } from './nodes';
import { CHANGE_WORDS, INTENT_WORDS } from './plainWords';

const MEANINGS: Readonly<Record<Intent, Text>> = {
  dev: t('build something new', '开发新功能'),
  fix: t('mend a fault', '修复缺陷'),
  analyze: t('study, and change nothing', '只分析，不修改'),
  audit: t('review everything: a full read', '全面审查：全量读取'),
  'self-fix': t("mend the agent's own rules", '修复 Agent 自身的规范'),
  chat: t('talk, with the baseline alone', '对话，只需基线'),
  resume: t('go on with an earlier task', '继续之前的任务'),
  other: t('none of these', '其他'),
};

export function planChoices(view: WorkspaceView): DevcodexPlanChoices {
  return {
    targets: targetsOf(view).map((target) => ({
      label: targetLabel(target),
      cwd: target.home,
      project: callFor(target).input.project,
    })),
    intents: INTENTS.map((name) => ({
      name,
      label: INTENT_WORDS[name],
      meaning: MEANINGS[name],
      needsChangeTypes: needsChangeTypes(name),
    })),
    changeTypes: CHANGE_TYPES,
    changeLabels: CHANGE_WORDS,
  };
}

/** For each list of change types, what a plan would select and its bytes. Nothing is stored. */
export function planPreview({ files }: WorkspaceView, { cwd, input, alternatives }: DevcodexPreviewRequest): Text[] {
  return alternatives.map((changeTypes) => {
    const { target, selected, fullReadReason } = survey(files, canonical(cwd), {
      ...input,
      changeTypes: [...changeTypes],
    });
    const names = [...selected.keys()];
    if (names.length === 0) return t('the baseline alone', '仅基线');
    const bytes = bytesText(sizeOf(names.flatMap((name) => sourceRefsOf(files, target, name))));
    return joined(bytes, fullReadReason !== null && t('full read', '全量读取'), names.join(', '));
  });
}

/** The line, from 1, of the receipt in a state file. */
export function receiptLine({ files }: WorkspaceView, path: string): number {
  return (files.read(path)?.positionAt(keySpan(files, path, STATUS).start).line ?? 0) + 1;
}

export function homesWithOwnReceipts(view: WorkspaceView): string[] {
  return homesOf(view).filter((home) => ownPaths(view.files, home).length > 0);
}
