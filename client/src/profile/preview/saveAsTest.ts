import * as vscode from 'vscode';
import { t, type ProfilePreview } from '../../../../server/src/protocol';
import type { Host } from '../../host';
import type { PanelInputs } from '../../webview/messages';
import { offer } from '../offer';
import type { ProfileTests } from '../testing';

export interface Shown {
  readonly path: string;
  readonly cwd: string;
  readonly preview: ProfilePreview;
  readonly inputs: PanelInputs;
}

/** The settings to write into a test: each value that is not the default, since a test reads no stored setting. */
function settingsOf({ settings, schemas }: ProfilePreview): Record<string, unknown> | undefined {
  const defaults = schemas.settings?.defaults ?? {};
  const changed = Object.entries(settings).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(defaults[key]),
  );
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

async function askName(host: Host, path: string): Promise<string | undefined> {
  const testFile = (await host.lookup('profile.at', { path }))?.testFile;
  const taken = (await host.lookup('profile.tests')).find((each) => each.path === testFile)?.tests ?? [];
  const name = await vscode.window.showInputBox({
    title: host.say(t('Save as Test', '保存为测试')),
    prompt: host.say(
      t('Name the test. It fails when this prompt changes.', '为测试命名。提示词发生变化时，该测试会失败。'),
    ),
    value: taken.length === 0 ? 'default' : '',
    ignoreFocusOut: true,
    validateInput(text) {
      const typed = text.trim().toLowerCase();
      if (typed === '') return host.say(t('A test needs a name.', '请输入名称。'));
      const isTaken = taken.some((test) => test.name.toLowerCase() === typed);
      return isTaken ? host.say(t('Another test has this name.', '已有同名测试。')) : undefined;
    },
  });
  return name?.trim();
}

/** Adds a test with the preview's inputs, and writes its snapshot. */
export async function saveAsTest(
  host: Host,
  tests: ProfileTests,
  { path, cwd, preview, inputs }: Shown,
): Promise<void> {
  const name = await askName(host, path);
  if (!name) return;
  const { initial, payload, vars, message, mode, turn, project } = inputs;
  const clientState = inputs.clientState as object | undefined;
  const tools = preview.tools.filter(({ executable }) => executable).map(({ key }) => key);
  const given = { initial, payload, settings: settingsOf(preview), vars, clientState, message, mode, turn, project };
  const test = { name, ...given, expect: { snapshot: true, tools } };
  const { result } = await host.run('profile save-test', { target: path, test }, { cwd });
  const open = {
    title: t('Open the Test', '打开测试'),
    command: 'vscode.open',
    argument: vscode.Uri.file(result.path),
  };
  if (await tests.runNew(result.path, name))
    offer(host, 'info', t(`Saved the test "${name}" with its snapshot.`, `已保存测试“${name}”及其快照。`), open);
  else
    offer(
      host,
      'warning',
      t(`Saved the test "${name}", but it does not pass.`, `已保存测试“${name}”，但它没有通过。`),
      open,
    );
}
