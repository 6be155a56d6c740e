/** What an override changes in the prompt and the tools of the system profile that it replaces. */
import { Refusal } from '../../../core/errors';
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { relative } from '../../../core/paths';
import { unifiedDiff } from '../../../core/text/unifiedDiff';
import { overriddenBy } from '../../workspace/catalog';
import { summaryOf } from '../../workspace/summary';
import type { ProfilePreview, ProfilePreviewInput } from '../api';
import { partsOf } from './parts';
import { previewProfile } from './preview';

function sideOf(preview: ProfilePreview): { name: string; text: string } {
  const lines = [
    ...partsOf(preview).flatMap(({ title, text }) => [`== ${title} ==`, text]),
    '== tools ==',
    ...preview.tools.map(({ key, executable }) => (executable ? key : `(${key})`)),
  ];
  return { name: preview.file, text: lines.join('\n') };
}

/** Previews an override and its system file with the same input, and adds the diff between them. */
export async function previewAgainstSystem(
  path: string,
  input: ProfilePreviewInput,
  context: OperationContext,
): Promise<ProfilePreview> {
  const { files, cwd } = context;
  const original = overriddenBy(files, summaryOf(files, path));
  if (!original) {
    const file = relative(cwd, path);
    throw new Refusal(
      'not-an-override',
      t(
        `${file} replaces no system file, so there is nothing to compare it with. "profile status" shows the overrides.`,
        `${file} 没有覆盖任何系统文件，无从比较。可用 profile status 查看哪些文件是覆盖。`,
      ),
    );
  }
  const override = await previewProfile(path, input, context);
  const system = await previewProfile(original.path, input, context);
  return {
    ...override,
    comparison: { file: system.file, tokens: system.tokens, diff: unifiedDiff(sideOf(system), sideOf(override)) },
  };
}
