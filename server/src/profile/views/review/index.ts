/** Review Profile: what to read before trusting a stranger's profile. Nothing is run. */
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { localize, t, type Language, type Text } from '../../../core/language';
import { relative } from '../../../core/paths';
import type { ProfileReview, ProfileReviewItem } from '../../api';
import { profileAt, type Profile } from '../../model/profile';
import { BUILTIN_ROLES } from '../../workspace/builtins';
import { overriddenBy } from '../../workspace/catalog';
import { summaryOf } from '../../workspace/summary';
import type { ToolUse } from '../boundTools';
import { fileItems, filesOf, hookItems, importItems, schemaItems, toolItems, unseenTools, type Fact } from './facts';
import { wordingBlocks } from './wording';

/** Characters that a model reads and a person does not see: controls, zero-width and direction marks, and tags. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\u{E0100}-\u{E01EF}]/gu;

function visible(text: string): string {
  return text.replace(INVISIBLE, (found) => `⟨U+${found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`);
}

const isPowerful = ({ info, effect }: ToolUse): boolean => info === undefined || effect !== undefined;

function warningsOf(files: Files, profile: Profile, cwd: string): Text[] {
  const summary = summaryOf(files, profile.path);
  const { key } = summary;
  const warnings = [];
  if (summary.source !== 'system' && (BUILTIN_ROLES.has(key) || overriddenBy(files, summary)))
    warnings.push(
      t(`In the user root, it replaces the builtin "${key}".`, `放在用户目录中时，它会取代内置的“${key}”。`),
    );
  for (const { path } of filesOf(profile).filter(({ isSound }) => !isSound)) {
    const name = relative(cwd, path);
    warnings.push(
      t(`${name} does not parse, so these lists may be incomplete.`, `${name} 无法解析，下列内容可能不完整。`),
    );
  }
  if (!profile.definition)
    warnings.push(
      t(
        'Its definition is not written out, so its tools and hooks cannot be seen.',
        '定义没有直接写出，无法得知其工具和 hook。',
      ),
    );
  return warnings;
}

/** Reviews the profile at a path. The paths in the result are relative to `cwd`. */
export function reviewOf(files: Files, path: string, cwd: string, language: Language): ProfileReview {
  const profile = profileAt(files, path);
  const file = relative(cwd, path);
  if (!profile) {
    const { en, zh } = files.failure(path)?.reason ?? t('it does not exist', '文件不存在');
    throw new Refusal('unreadable', t(`${file} cannot be read: ${en}.`, `无法读取 ${file}：${zh}。`));
  }
  const items = (facts: readonly Fact[]): ProfileReviewItem[] =>
    facts.map(({ span, subject, note, isRisk = false }) => ({
      subject: visible(subject),
      note: note === undefined ? null : visible(localize(note, language)),
      isRisk,
      file: relative(cwd, span.path),
      line: (files.read(span.path)?.positionAt(span.start).line ?? 0) + 1,
    }));
  const { key, name, helpers } = summaryOf(files, path);
  return {
    key: visible(key),
    name: visible(name),
    file,
    helpers: helpers.map((helper) => relative(cwd, helper)),
    warnings: warningsOf(files, profile, cwd).map((warning) => visible(localize(warning, language))),
    powerfulTools: items([...toolItems(profile, isPowerful), ...unseenTools(profile)]),
    otherTools: items(toolItems(profile, (tool) => !isPowerful(tool))),
    imports: items(importItems(profile)),
    hooks: items(hookItems(profile)),
    schemas: items(schemaItems(profile)),
    filesRead: items(fileItems(profile)),
    prose: items(filesOf(profile).flatMap(wordingBlocks)),
  };
}
