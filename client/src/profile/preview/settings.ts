/** What a preview remembers: the tokenizer for all profiles, and the inputs for each. */
import * as vscode from 'vscode';
import type { ProfileTokenizer } from '../../../../server/src/protocol';
import type { PanelInputs } from '../../webview/messages';

export const TOKENIZER_SETTING = 'agentContracts.profile.tokenizer';

export function chosenTokenizer(): ProfileTokenizer {
  return vscode.workspace.getConfiguration().get(TOKENIZER_SETTING) === 'o200k' ? 'o200k' : 'estimate';
}

/** Switches the tokenizer, in the workspace's settings if it is set there, else in the user's. */
export function toggleTokenizer(): Thenable<void> {
  const settings = vscode.workspace.getConfiguration();
  const isGlobal = settings.inspect(TOKENIZER_SETTING)?.workspaceValue === undefined;
  return settings.update(TOKENIZER_SETTING, chosenTokenizer() === 'o200k' ? 'estimate' : 'o200k', isGlobal);
}

const INPUTS_VERSION = 1;

export function savedInputs(state: vscode.Memento, path: string): PanelInputs {
  const saved = state.get<{ version: number; inputs: PanelInputs }>(`preview:${path}`);
  return saved?.version === INPUTS_VERSION ? saved.inputs : {};
}

export function saveInputs(state: vscode.Memento, path: string, inputs: PanelInputs): Thenable<void> {
  return state.update(`preview:${path}`, { version: INPUTS_VERSION, inputs });
}
