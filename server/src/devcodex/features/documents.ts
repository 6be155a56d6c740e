/** The read-only documents. The argument of each is a `DevcodexProject`, as JSON. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import { child, relative } from '../../core/paths';
import { shortened } from '../../core/text/shorten';
import type { DevcodexProject } from '../api';
import { flawOf } from '../model/config/configFile';
import type { Origin } from '../model/config/declared';
import { showValue } from '../model/config/display';
import { isLeaf, type Leaf, type Settings } from '../model/config/effective';
import { configurationOf, lineOf, maskedValueOf } from '../model/config/provenance';
import { layersOf, type Target } from '../model/layout/target';
import { profileOf } from '../model/resolvedProfile';
import { trustStateOf, truthMatrix, type TruthRow } from '../truth/matrix';
import { CONFIG } from '../upstream/names';
import { SOURCE_NAMES } from './configHover';
import { targetOf } from './subject';

type Say = (text: Text | string) => string;

function targetIn(files: Files, argument: string): Target {
  return targetOf(files, JSON.parse(argument) as DevcodexProject);
}

function comment(text: string): string {
  return `// ${text.replace(/[\r\n\u2028\u2029]/g, ' ')}`;
}

function memberLines(settings: Settings, indent: string, sourceOf: (leaf: Leaf) => string): string[] {
  return [...settings].flatMap(([name, setting], index) => {
    const key = `${indent}${JSON.stringify(name)}: `;
    const comma = index < settings.size - 1 ? ',' : '';
    if (isLeaf(setting)) return [`${key}${JSON.stringify(setting.value)}${comma} ${comment(sourceOf(setting))}`];
    return [`${key}{`, ...memberLines(setting, `${indent}  `, sourceOf), `${indent}}${comma}`];
  });
}

/** JSONC, with each value's source as a comment. A layer that is being typed is left out, and says so. */
export function effectiveConfigDocument({ files }: WorkspaceView, argument: string): Text {
  const target = targetIn(files, argument);
  const { settings, overriddenBy } = configurationOf(files, target, CONFIG);
  const paths = layersOf(target).map((layer) => ({ layer, path: child(layer.folder, CONFIG) }));
  const sourceOf = (leaf: Leaf, say: Say): string => {
    const line = (origin: Origin): string => say(t(`, line ${lineOf(origin)}`, `，第 ${lineOf(origin)} 行`));
    const { declaration, source } = leaf;
    const base = overriddenBy(leaf);
    const value = base && showValue(maskedValueOf(base));
    const fault =
      source === 'fail-closed' ? say(t(`, ${SOURCE_NAMES[source].en}`, `，${SOURCE_NAMES[source].zh}`)) : '';
    const place = declaration
      ? say(SOURCE_NAMES[declaration.layer.source]) + line(declaration)
      : say(SOURCE_NAMES[source]);
    return place + fault + (base ? say(t(`, overrides ${value}`, `，覆盖 ${value}`)) : '');
  };
  return compose((say) => {
    const legend = paths.map(({ layer, path }) => {
      const flaw = flawOf(files, path);
      const note = flaw
        ? t(` is left out: ${flaw.en}`, ` 未计入：${flaw.zh}`)
        : files.kind(path)
          ? ''
          : t(' (none)', '（不存在）');
      return comment(`${say(SOURCE_NAMES[layer.source])}: ${relative(target.home, path)}${say(note)}`);
    });
    const title = comment(
      say(
        t(
          `The effective configuration of ${target.name}. It follows your edits.`,
          `${target.name} 的生效配置，随编辑实时更新。`,
        ),
      ),
    );
    return [title, ...legend, '{', ...memberLines(settings, '  ', (leaf) => sourceOf(leaf, say)), '}', ''].join('\n');
  });
}

const TRUTH_HEAD = t('| Status | Claim | Repository | Where |', '| 状态 | 声明 | 仓库中的事实 | 位置 |');

function truthLine({ claim, line, status }: TruthRow, { home, own }: Target): string {
  const sources = claim.sources.map(({ path }) => plain(relative(home, path))).join(', ');
  const actual = claim.kind === 'version' && claim.actual !== undefined ? `${code(claim.actual)} ` : '';
  const cells = [
    status === 'stale-profile' ? `**${status}**` : status,
    `${claim.kind} ${code(shortened(claim.value))}`,
    actual + sources,
    plain(`${relative(own.folder, claim.path)}:${line}`),
  ];
  return `| ${cells.join(' | ')} |`;
}

/** Markdown, narrow enough to stand beside an editor: what to do about each status is said once, below the table. */
export function truthMatrixDocument({ files }: WorkspaceView, argument: string): Text {
  const target = targetIn(files, argument);
  const rows = truthMatrix(profileOf(files, target));
  const name = plain(target.name);
  const state = code(trustStateOf(rows));
  const routes = new Map(
    rows.filter(({ status }) => status !== 'aligned').map((row) => [row.status, row.correctionRoute]),
  );
  return compose((say) => {
    const table = [say(TRUTH_HEAD), '| --- | --- | --- | --- |', ...rows.map((row) => truthLine(row, target))];
    const none = t('Its own files state no version, script or path.', '它自己的文件中没有关于版本、脚本或路径的声明。');
    const blocks = [
      say(t(`# Truth matrix of ${name}`, `# ${name} 的事实矩阵`)),
      say(t(`Trust state: ${state}`, `可信状态：${state}`)),
      rows.length > 0 ? table.join('\n') : say(none),
      ...[...routes].map(([status, route]) => `**${status}** — ${say(route)}`),
    ];
    return `${blocks.join('\n\n')}\n`;
  });
}
