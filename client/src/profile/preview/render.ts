import type * as vscode from 'vscode';
import {
  messageOf,
  type ProfileFailure,
  type ProfilePreview,
  type ProfileSchemas,
} from '../../../../server/src/protocol';
import { Refused, type Host } from '../../host';
import type { PanelFailure, PanelInputs } from '../../webview/messages';
import { chosenTokenizer } from './settings';

export interface Rendering {
  readonly preview?: ProfilePreview;
  readonly schemas?: ProfileSchemas;
  readonly failure?: PanelFailure;
}

/** Runs `profile preview`. It never throws: whatever goes wrong is something for the panel to show. */
export async function render(
  host: Host,
  target: string,
  inputs: PanelInputs,
  options: { readonly cwd: string; readonly token: vscode.CancellationToken },
): Promise<Rendering> {
  try {
    const input = { ...inputs, target, tokenizer: chosenTokenizer() };
    const { result } = await host.run('profile preview', input, options);
    return 'schemas' in result ? { preview: result, schemas: result.schemas } : {};
  } catch (error) {
    const message = messageOf(error);
    if (!(error instanceof Refused)) return { failure: { code: 'server', message } };
    const {
      code,
      file,
      line = null,
      schemas,
    } = error.refusal as Partial<ProfileFailure> & { schemas?: ProfileSchemas };
    if (code === undefined || file === undefined) return { failure: { code: error.refusal.code, message }, schemas };
    return { failure: { code, message, origin: { file, line } }, schemas };
  }
}

/** Picks the schemas to show. A failed run lists no preset files, so its schemas win only if more than that differs. */
export function newerSchemas(
  { preview, schemas }: Rendering,
  old: ProfileSchemas | undefined,
): ProfileSchemas | undefined {
  const bare = (each: unknown): string =>
    JSON.stringify(each, (key, value: unknown) => (key === 'options' ? undefined : value));
  return preview || (schemas && bare(schemas) !== bare(old)) ? schemas : old;
}
