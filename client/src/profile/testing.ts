/** Profiles' tests in the Testing view. */
import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import {
  messageOf,
  t,
  type ProfileTestFailure,
  type ProfileTestFileEntry,
  type ProfileTestOutcome,
} from '../../../server/src/protocol';
import type { Host } from '../host';
import { chooseProfile, type ProfileArgument } from './chooseProfile';
import { offer, onProfile } from './offer';
import { mayRun } from './trust';

/** The `when` clause of Update Snapshot matches this. */
const SNAPSHOT_MESSAGE = 'agentContracts.snapshot';

function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

function testMessage({ message, texts, file, line }: ProfileTestFailure, cwd: string): vscode.TestMessage {
  const shown = texts
    ? vscode.TestMessage.diff(message, texts.expected, texts.actual)
    : new vscode.TestMessage(message);
  shown.location = new vscode.Location(vscode.Uri.file(resolve(cwd, file)), new vscode.Position((line ?? 1) - 1, 0));
  if (texts) shown.contextValue = SNAPSHOT_MESSAGE;
  return shown;
}

function report(run: vscode.TestRun, item: vscode.TestItem, { ok, failures }: ProfileTestOutcome, cwd: string): void {
  if (ok) run.passed(item);
  else
    run.failed(
      item,
      failures.map((failure) => testMessage(failure, cwd)),
    );
}

/** The items of the Testing view: test files (the id is the path) and their tests (the label is the name). */
export class ProfileTests {
  /** Created for the first test file, so that a workspace without one gets no Testing view from us. */
  #controller: vscode.TestController | undefined;
  #listed = '[]';

  constructor(private readonly host: Host) {
    host.context.subscriptions.push(
      host.onDidCheck(() => void this.#refresh().catch((error: unknown) => host.output.appendLine(String(error)))),
    );
    host.command('agentContracts.profile.test', (argument: ProfileArgument) => this.#testProfile(argument));
    host.command('agentContracts.profile.updateSnapshot', ({ test }: { test: vscode.TestItem }) =>
      this.#run(new vscode.TestRunRequest([test]), true),
    );
  }

  /** Runs a test that was just added, and writes its first snapshot. False unless it passed. */
  async runNew(testFile: string, name: string): Promise<boolean> {
    await this.#refresh();
    const file = this.#controller?.items.get(testFile);
    const test = file && childrenOf(file.children).find(({ label }) => label === name);
    return test !== undefined && this.#run(new vscode.TestRunRequest([test]), true);
  }

  async #testProfile(argument: ProfileArgument): Promise<void> {
    const profile = await chooseProfile(this.host, argument);
    if (!profile) return;
    await this.#refresh();
    const file = profile.testFile === null ? undefined : this.#controller?.items.get(profile.testFile);
    if (!file) {
      const text = t(
        `"${profile.key}" has no test yet. In its preview, Save as Test makes one.`,
        `“${profile.key}”还没有测试。可在预览中用“保存为测试”创建。`,
      );
      return offer(this.host, 'info', text, onProfile('preview', profile.path));
    }
    await vscode.commands.executeCommand('workbench.view.extension.test');
    await this.#run(new vscode.TestRunRequest([file]), false);
  }

  #createController(): vscode.TestController {
    const { host } = this;
    const controller = vscode.tests.createTestController(
      'agentContracts.profiles',
      host.say(t('NeuroBook Profiles', 'NeuroBook Profile')),
    );
    const { Run } = vscode.TestRunProfileKind;
    controller.createRunProfile(
      host.say(t('Run', '运行')),
      Run,
      async (request, token) => void (await this.#run(request, false, token)),
      true,
    );
    controller.createRunProfile(
      host.say(t('Update Snapshots', '更新快照')),
      Run,
      async (request, token) => void (await this.#run(request, true, token)),
      false,
    );
    host.context.subscriptions.push(controller);
    return controller;
  }

  async #refresh(): Promise<void> {
    const entries = await this.host.lookup('profile.tests');
    if (JSON.stringify(entries) === this.#listed) return;
    this.#listed = JSON.stringify(entries);
    const controller = (this.#controller ??= this.#createController());
    const itemOf = ({ path, key, tests }: ProfileTestFileEntry): vscode.TestItem => {
      const uri = vscode.Uri.file(path);
      const file = controller.createTestItem(path, key, uri);
      // Of two tests with one name the first is shown, and the rule reports the second.
      for (const { name, line } of tests.toReversed()) {
        const test = controller.createTestItem(JSON.stringify(name), name, uri);
        test.range = new vscode.Range(line - 1, 0, line - 1, 0);
        file.children.add(test);
      }
      return file;
    };
    controller.items.replace(entries.map(itemOf));
  }

  /** The tests that a request names, by their file. */
  #chosen({ include, exclude = [] }: vscode.TestRunRequest): Map<vscode.TestItem, vscode.TestItem[]> {
    const chosen = new Map<vscode.TestItem, vscode.TestItem[]>();
    for (const item of include ?? (this.#controller ? childrenOf(this.#controller.items) : [])) {
      const file = item.parent ?? item;
      const tests = (item.parent ? [item] : childrenOf(item.children)).filter((test) => !exclude.includes(test));
      if (!exclude.includes(file)) chosen.set(file, [...(chosen.get(file) ?? []), ...tests]);
    }
    return chosen;
  }

  /** Runs the requested tests and reports each in the view. Returns true when all passed. */
  async #run(request: vscode.TestRunRequest, update: boolean, token?: vscode.CancellationToken): Promise<boolean> {
    const { host } = this;
    if (!this.#controller || !mayRun(host)) return false;
    const run = this.#controller.createTestRun(request);
    const cancellation = token ?? run.token;
    let isOk = true;
    for (const [file, tests] of this.#chosen(request)) {
      if (cancellation.isCancellationRequested) break;
      for (const test of tests) run.started(test);
      try {
        const cwd = (await host.workingFolder(file.id)) ?? dirname(file.id);
        const input = { file: file.id, names: tests.map(({ label }) => label), update };
        const { result } = await host.run('profile test-chosen', input, { cwd, token: cancellation });
        for (const item of tests.length > 0 ? tests : [file]) {
          // A fault of the whole file is one outcome, which stands for all of its tests.
          const own = result.tests.filter(({ name }) => name === item.label);
          const outcome = own.find(({ ok }) => !ok) ?? own[0] ?? result.tests.find(({ ok }) => !ok);
          if (outcome) report(run, item, outcome, cwd);
        }
        isOk &&= result.ok;
      } catch (error) {
        isOk = false;
        if (!cancellation.isCancellationRequested)
          for (const test of tests) run.errored(test, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
    return isOk;
  }
}
