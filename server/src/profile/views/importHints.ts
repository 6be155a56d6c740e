/** The tokens of each `<Import>`, read from the files. Nothing is run. */
import type { Document, InlayHint } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { profileAround } from '../features/cursor';
import { nodesNamed, type Element } from '../model/prompt';
import { given, stringOf } from '../model/values';
import { importText } from '../runner/importText';
import { estimateTokens } from '../runner/preview/tokens';
import { importTarget, sectionOf } from '../workspace/importPaths';
import { placeOf, type Installation } from '../workspace/roots';

const TOOLTIP = t(
  'An estimate of what this import adds to the prompt when it is rendered.',
  '此 Import 被渲染时给提示词增加的 token（估算）。',
);

/** The text that an `Import` adds. Undefined if its file or heading is missing, or a prop is computed. */
function textOf(files: Files, installation: Installation, { props }: Element): string | undefined {
  const heading = given(props, 'heading')?.value;
  const limit = given(props, 'maxBytes')?.value;
  const maxBytes = limit?.kind === 'primitive' && typeof limit.value === 'number' ? limit.value : undefined;
  const title = stringOf(heading);
  if (props.open || (heading && title === undefined)) return undefined;
  if (limit && !(maxBytes !== undefined && Number.isInteger(maxBytes) && maxBytes > 0)) return undefined;
  const target = importTarget(files, installation, stringOf(given(props, 'path')?.value) ?? '');
  const file = target && files.read(target.path);
  if (!target || !file) return undefined;
  if (!title) return importText(target.normalized, file.text, maxBytes);
  const section = sectionOf(file, title);
  return section && importText(target.normalized, file.slice(section).trim(), maxBytes);
}

export function importHints(document: Document): InlayHint[] {
  const { files, file } = document;
  const profile = profileAround(document);
  if (!profile) return [];
  return nodesNamed(profile, 'Import').flatMap((element) => {
    const isHere = profile.span(element.node).path === file.path;
    const text = isHere ? textOf(files, placeOf(files, profile.path), element) : undefined;
    if (text === undefined) return [];
    const tokens = estimateTokens(text).toLocaleString('en-US');
    return { offset: element.node.end, label: t(`≈ ${tokens} tokens`, `≈ ${tokens} token`), tooltip: TOOLTIP };
  });
}
