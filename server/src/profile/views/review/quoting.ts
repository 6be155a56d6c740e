/** How a review quotes a stranger's file. */
import { t, type Text } from '../../../core/language';
import { code, codeBlock } from '../../../core/markdown/escape';
import { basename } from '../../../core/paths';
import type { Span } from '../../../core/text/textFile';
import type { Profile } from '../../model/profile';

/** A model reads these and a person does not see them: controls, zero-width and direction marks, tag characters. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\u{E0100}-\u{E01EF}]/gu;

function visible(text: string): string {
  return text.replace(INVISIBLE, (found) => `⟨U+${found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`);
}

export function quoted(text: string): string {
  return code(visible(text));
}

export function quotedBlock(text: string, language?: string): string {
  return codeBlock(visible(text), language);
}

export function lineOf(profile: Profile, { path, start }: Span & { readonly path?: string }): Text {
  const { file } = profile.sources.find((source) => source.path === path) ?? profile;
  const line = file.positionAt(start).line + 1;
  const name = file === profile.file ? '' : `${code(basename(file.path))} `;
  return t(`${name}line ${line}`, `${name}第 ${line} 行`);
}
