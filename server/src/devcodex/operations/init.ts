import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { oneOf } from '../../core/json/schema';
import { localize, t, type Language } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { child, join, relative } from '../../core/paths';
import type { DevcodexInitOutcome } from '../api';
import { unnamedClasses } from '../model/documents/lifecycle';
import { resolvedFiles } from '../model/documents/resolved';
import { tierFromReadme, tierOf, type TierName } from '../model/documents/tier';
import { inventorySourceOf } from '../model/inventory/source';
import { MARKER_TEXT, markerPath, markerStateIn, workspaceRootOf } from '../model/layout/marker';
import { hiddenByMarker, placeInWorkspace } from '../model/layout/places';
import { baseTarget, defaultTarget, type Target } from '../model/layout/target';
import { CONFIG, isMarkdownName } from '../upstream/names';
import { DELIVERY, INVENTORY, RELEASE, TIERS } from '../upstream/standardFiles';
import { starterFiles, starterText, type Starter } from './starterText';

/** A new `config.json`. It spells out the defaults, because DevCodex's validator warns without them. */
const CONFIG_TEXT = `${JSON.stringify({ mode: 'prod', agent: 'unknown-agent' }, null, 2)}\n`;

/** The target to create. Refuses one that DevCodex would not read, or that would hide a profile that it reads now. */
function placeFor(files: Files, cwd: string, isWorkspace: boolean): Target {
  const root = workspaceRootOf(files, cwd);
  if (!isWorkspace && root !== undefined) {
    const marker = relative(cwd, markerPath(root));
    const place = relative(cwd, join(root, placeInWorkspace(root, cwd)));
    const next =
      root === cwd
        ? t('Choose the workspace layout to write it.', '请选择工作区布局来生成。')
        : t('Create that folder, with only what differs from the base.', '请创建该目录，只放入与 base 不同的内容。');
    const text = t(
      `${marker} makes this a workspace, where .devcodex/profile is never read. This folder's profile belongs in ${place}. ${next.en}`,
      `${marker} 表明这里是工作区，.devcodex/profile 不会被读取。当前目录的 Profile 应位于 ${place}。${next.zh}`,
    );
    const refusal = new Refusal('PROFILE_LAYOUT_CONFLICT', text);
    throw root === cwd ? refusal.withFlags('--workspace') : refusal;
  }
  if (!isWorkspace) return defaultTarget(cwd);
  if (markerStateIn(files, cwd) === 'faulty') {
    const text = t(
      '.devcodex/layout.json is faulty, so no base would be read. Mend it first.',
      '.devcodex/layout.json 有误，base 不会被读取。请先修正。',
    );
    throw new Refusal('PROFILE_LAYOUT_CONFLICT', text, { file: relative(cwd, markerPath(cwd)) });
  }
  const [hidden] = root === undefined ? hiddenByMarker(files, cwd) : [];
  if (hidden !== undefined) {
    const from = relative(cwd, defaultTarget(hidden).own.folder);
    const to = placeInWorkspace(cwd, hidden);
    const text = t(
      `A workspace marker would hide the profile in ${from}. Move that folder to ${to}, and run this again.`,
      `工作区标记会使 ${from} 中的 Profile 不再被读取。请先把该目录移到 ${to}，再重新运行。`,
    );
    throw new Refusal('PROFILE_LAYOUT_CONFLICT', text);
  }
  return baseTarget(cwd);
}

function outcomeText(
  { tier, folder, created, kept, otherTier: other, readmeLacksTier }: DevcodexInitOutcome,
  language: Language,
): string {
  const next = created.some(isMarkdownName)
    ? t('Fill in its files, then run "check".', '请填写各文件，然后运行“check”。')
    : t('Run "check" next.', '接下来请运行“check”。');
  const lines = [
    ...created.map((file) => t(`Created ${file}`, `已创建 ${file}`)),
    ...kept.map((file) => t(`Kept ${file}`, `已保留 ${file}`)),
    other
      ? t(
          `${other.file}:${other.line} still declares ${other.tier}. Change it to ${tier} to finish.`,
          `${other.file}:${other.line} 仍声明为 ${other.tier}。请改为 ${tier} 以完成升级。`,
        )
      : t(`The ${tier} profile is in ${folder}. ${next.en}`, `${tier} 档位的 Profile 位于 ${folder}。${next.zh}`),
    ...(readmeLacksTier
      ? [
          t(
            `Declare ${tier} in README.md too: plans take the tier from it alone.`,
            `请在 README.md 中也声明 ${tier}：计划只从它读取档位。`,
          ),
        ]
      : []),
  ];
  return lines.map((line) => localize(line, language)).join('\n');
}

export const init = defineOperation({
  name: 'init devcodex',
  tool: 'init_devcodex',
  summary: t(
    'Write a new DevCodex profile in the working directory. Existing files are kept.',
    '在工作目录中生成 DevCodex Profile。已有文件保持不变。',
  ),
  effect: 'writes',
  input: Type.Object(
    {
      workspace: Type.Optional(Type.Boolean()),
      tier: Type.Optional(oneOf(TIERS)),
    },
    { additionalProperties: false },
  ),
  parameters: {
    workspace: {
      description: t('write a marker and a base, for several projects', '生成布局标记和 base，供多个项目使用'),
    },
    tier: {
      description: t(
        'by default the tier already declared, or profile-lite',
        '默认为已声明的档位，否则为 profile-lite',
      ),
    },
  },
  async run({ workspace = false, tier: wanted }, { files, cwd, writer, language }): Promise<DevcodexInitOutcome> {
    const target = placeFor(files, cwd, workspace);
    const { folder } = target.own;
    const existing = resolvedFiles(files, target);
    const [declared] = tierOf(files, target, existing).finds;
    const tier = wanted ?? declared?.name ?? 'profile-lite';
    const hasInventory = tier === 'profile-standard' && inventorySourceOf(files, target, existing)?.line !== undefined;
    const names = starterFiles(tier)
      .filter((name) => name !== INVENTORY || !hasInventory)
      .map((name) => (name === RELEASE && existing.has(DELIVERY) ? DELIVERY : name));
    const fresh = names.filter((name) => !existing.has(name));
    const lacksClasses = tier === 'profile-closed-loop' && unnamedClasses(files, existing).length > 0;
    const starter: Starter = {
      tier,
      language,
      declaredIn: declared ? undefined : fresh[0],
      classesIn: lacksClasses ? fresh.at(-1) : undefined,
      kept: [...existing.keys()],
    };
    const texts = [
      ...(workspace ? [{ path: markerPath(cwd), text: MARKER_TEXT }] : []),
      ...names.map((name) => ({ path: child(folder, name), text: starterText(name, starter) })),
      { path: child(folder, CONFIG), text: CONFIG_TEXT },
    ];
    const created: string[] = [];
    const kept: string[] = [];
    for (const { path, text } of texts) ((await writer.create(path, text)) ? created : kept).push(relative(cwd, path));
    const locationOf = ({ name, path, span }: TierName): DevcodexInitOutcome['otherTier'] => ({
      tier: name,
      file: relative(cwd, path),
      line: (files.read(path)?.positionAt(span.start).line ?? 0) + 1,
    });
    return {
      tier,
      folder: relative(cwd, folder),
      created,
      kept,
      otherTier: declared && declared.name !== tier ? locationOf(declared) : null,
      readmeLacksTier:
        tierFromReadme(files, target, resolvedFiles(files, target)) !== tier && (declared?.name ?? tier) === tier,
    };
  },
  format: outcomeText,
});
