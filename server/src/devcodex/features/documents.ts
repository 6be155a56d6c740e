/** The effective configuration as a read-only document. Its argument is a `DevcodexProject`, as JSON. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { child, relative } from '../../core/paths';
import type { DevcodexProject } from '../api';
import { flawOf } from '../model/config/configFile';
import type { Origin } from '../model/config/declared';
import { showValue } from '../model/config/display';
import { isLeaf, type Leaf, type Settings } from '../model/config/effective';
import { configurationOf, lineOf, maskedValueOf } from '../model/config/provenance';
import { layersOf, targetLabel, type Target } from '../model/layout/target';
import { CONFIG } from '../upstream/names';
import { SOURCE_NAMES } from './configHover';
import { targetOf } from './subject';

type Say = (text: Text | string) => string;

export function targetIn(files: Files, argument: string): Target {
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

/** The document: JSONC, with each value's source as a comment. A layer that does not parse is left out, with a note. */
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
          `The effective configuration of ${say(targetLabel(target))}. It follows your edits.`,
          `${say(targetLabel(target))} 的生效配置，随编辑实时更新。`,
        ),
      ),
    );
    return [title, ...legend, '{', ...memberLines(settings, '  ', (leaf) => sourceOf(leaf, say)), '}', ''].join('\n');
  });
}
