import { basename } from 'node:path';
import * as vscode from 'vscode';
import { t, type DevcodexLoadCall, type DevcodexNodeData } from '../../../../server/src/protocol';
import { Refused, type Host } from '../../host';
import { makePlan, type PlanCall } from './makePlan';

/** Load Selected. The client holds the loaded text, which must not follow edits as the server's documents do. */
const SCHEME = 'agent-contracts-load';
/** The refusals that making a new plan resolves. */
const OUTDATED = ['CONTEXT_BASELINE_STALE', 'PROFILE_SOURCE_CHANGED', 'CONTEXT_BINDING_PLAN_EXPIRED'];

function unsavedAmong(paths: readonly string[]): vscode.TextDocument[] {
  const uris = new Set(paths.map((path) => vscode.Uri.file(path).toString()));
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uris.has(uri.toString()));
}

/** Asks the user what to do about unsaved text before a load, because an agent reads only what is saved. */
async function settleUnsaved(host: Host, load: DevcodexLoadCall): Promise<'saved' | 'untouched' | 'cancelled'> {
  const unsaved = unsavedAmong([...load.paths, ...load.baselinePaths]);
  if (unsaved.length === 0) return 'untouched';
  const names = unsaved.map(({ fileName }) => basename(fileName)).join(', ');
  const message = t(
    `Unsaved edits in ${names}: an agent gets only the saved text.`,
    `${names} 有未保存的修改：Agent 只会得到已保存的内容。`,
  );
  const save = t('Save and Load', '保存并加载');
  const asSaved = unsavedAmong(load.baselinePaths).length > 0 ? [] : [t('Load the Saved Text', '加载已保存的内容')];
  const answer = await host.notify('warning', message, save, ...asSaved);
  if (answer !== save) return answer ? 'untouched' : 'cancelled';
  const saves = await Promise.all(unsaved.map(async (document) => document.save()));
  return saves.includes(false) ? 'cancelled' : 'saved';
}

/** The same load under a new plan, which has delivered nothing yet. */
async function underNewPlan(host: Host, load: DevcodexLoadCall, plan: PlanCall): Promise<DevcodexLoadCall | undefined> {
  const made = await makePlan(host, plan);
  return made && { ...load, input: { ...load.input, plan: made.planId, files: made.profile.selectedFiles } };
}

export function registerLoadSelected(host: Host): void {
  const texts = new Map<string, string>();
  let loads = 0;
  host.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => texts.get(query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && texts.delete(uri.query)),
  );

  /** Shows one load, and offers the next while files are deferred. */
  async function show(load: DevcodexLoadCall, part = 1): Promise<void> {
    const { result, text } = await host.run('plan load', load.input, { cwd: load.cwd });
    const query = String(++loads);
    texts.set(query, `${text}\n`);
    const title = host.say(load.title).replaceAll('/', ' ') + (part > 1 ? ` (${part})` : '');
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${title}.md`, query });
    await vscode.window.showTextDocument(uri, { preview: part === 1 && !result.truncated });
    const { loadedFiles, deferredFiles } = result;
    if (loadedFiles.length === 0 || deferredFiles.length === 0) return;
    const count = load.input.files.length;
    const message = t(
      `Loaded ${loadedFiles.length} of ${count} files. The rest do not fit in one load.`,
      `已加载 ${count} 个文件中的 ${loadedFiles.length} 个，其余的超出了单次加载的预算。`,
    );
    const isWanted = await host.notify('info', message, t('Load the Rest', '加载其余文件'));
    if (isWanted) await show({ ...load, input: { ...load.input, files: deferredFiles } }, part + 1);
  }

  host.command('agentContracts.devcodex.loadSelected', async ({ load, plan }: DevcodexNodeData = {}) => {
    if (!load || !plan) return;
    const unsaved = await settleUnsaved(host, load);
    if (unsaved === 'cancelled') return;
    // Saving makes our own plan stale, so in that case this is skipped and a new plan is made.
    if (unsaved === 'untouched' || load.input.plan === undefined) {
      try {
        return await show(load);
      } catch (error) {
        if (!(error instanceof Refused) || !OUTDATED.includes(error.refusal.code)) throw error;
        if (!(await host.notify('warning', error.message, t('Plan Again and Load', '重新生成计划并加载')))) return;
      }
    }
    const again = await underNewPlan(host, load, plan);
    if (again) await show(again);
  });
}
