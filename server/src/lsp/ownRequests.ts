/** Handles our own LSP requests, which `protocol.ts` declares. */
import {
  ErrorCodes,
  ResponseError,
  type CancellationToken,
  type WorkDoneProgressReporter,
} from 'vscode-languageserver/node';
import { RULE_DOCUMENT, type RefusalJson, type Requests, type TreeNodeJson } from '../protocol';
import { explain, featuresOf, findRule, loadOperations, observeWriter, registry, ruleJson } from '../service';
import { canonical, isInside, Refusal, refusalJson, t, WrongCall } from '../service/basics';
import type { Family, Features, TreeNode } from '../service/editing';
import { withArrivals } from './arrivals';
import { editorWriter, isSaved } from './editorWriter';
import type { Session } from './session';

type Params<Method extends keyof Requests> = Requests[Method]['params'];
type Result<Method extends keyof Requests> = Promise<Requests[Method]['result']>;

async function providerOf<Table extends 'trees' | 'documents' | 'lookups'>(
  table: Table,
  name: string,
): Promise<{ family: Family; provide: NonNullable<Features[Table]>[string] }> {
  for (const family of registry.families) {
    const providers = (await featuresOf(family))
      .map((features) => features[table])
      .find((each) => each && Object.hasOwn(each, name));
    if (providers) return { family, provide: providers[name] as NonNullable<Features[Table]>[string] };
  }
  throw new ResponseError(ErrorCodes.InvalidParams, `"${name}" is none of the server's ${table}.`);
}

async function orRefusal<T>(session: Session, work: () => Promise<T>): Promise<T | { error: RefusalJson }> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return { error: refusalJson(error, session.language) };
    throw error;
  }
}

function nodeJson(session: Session, node: TreeNode): TreeNodeJson {
  const { label, description, tooltip, location, command, children } = node;
  return {
    ...node,
    label: session.say(label),
    description: session.say(description),
    tooltip: session.say(tooltip),
    location: location && session.location(location),
    command: command && session.command(command),
    children: children?.map((each) => nodeJson(session, each)),
  };
}

async function tree(
  session: Session,
  { view, settings }: Params<'agentContracts/tree'>,
): Result<'agentContracts/tree'> {
  const { family, provide } = await providerOf('trees', view);
  const { nodes, badge } = provide(await session.viewFor(family), settings);
  return {
    nodes: nodes.map((node) => nodeJson(session, node)),
    badge: badge && { value: badge.value, tooltip: session.say(badge.tooltip) },
  };
}

async function document(
  session: Session,
  { kind, argument }: Params<'agentContracts/document'>,
): Result<'agentContracts/document'> {
  try {
    if (kind === RULE_DOCUMENT) return `${session.say(explain(findRule(registry.rules, argument)))}\n`;
    const { family, provide } = await providerOf('documents', kind);
    return session.say(provide(await session.viewFor(family), argument));
  } catch (error) {
    if (error instanceof Refusal) return session.say(error.text);
    throw error;
  }
}

async function lookup(
  session: Session,
  { name, argument }: Params<'agentContracts/lookup'>,
): Promise<{ result: unknown }> {
  if (name === 'rules') return { result: [...registry.rules.values()].map((rule) => ruleJson(rule, session.language)) };
  const { family, provide } = await providerOf('lookups', name);
  return { result: await provide(await session.viewFor(family), argument as never) };
}

async function run(
  session: Session,
  { name, input, cwd: folder }: Params<'agentContracts/run'>,
  token: CancellationToken,
  progress: WorkDoneProgressReporter,
): Result<'agentContracts/run'> {
  const bound = (await loadOperations()).find(({ operation }) => operation.name === name);
  if (!bound) throw new WrongCall(t(`There is no operation "${name}".`, `不存在操作“${name}”。`));
  const { operation } = bound;
  if (operation.effect === 'runs' && !session.options.trusted) {
    throw new Refusal(
      'untrusted',
      t(
        "This runs the workspace's code with no sandbox, so it needs a trusted workspace.",
        '此操作会在没有沙箱的情况下运行工作区中的代码，因此需要先信任该工作区。',
      ),
    );
  }
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  if (token.isCancellationRequested) controller.abort();
  const { workspace, language } = session;
  const cwd = canonical(folder);
  const touched = new Set<string>();
  const files = (await withArrivals(workspace)).fork([
    workspace.covers(cwd) ? workspace.files.workingFolder(cwd) : cwd,
  ]);
  const afterWrite = (path: string): void => {
    touched.add(path);
    // The fork still has the document's text from before the operation, so pass it the edited text.
    if (files.open.has(path)) files.setOpenText(path, session.files.open.get(path));
  };
  const result = await bound.run(input, {
    cwd,
    language,
    files,
    writer: observeWriter(editorWriter(session, { save: true }), { after: afterWrite }),
    signal: controller.signal,
    log: (text) => session.connection.console.log(text),
    progress: (message, done, total) =>
      progress.report(Math.round((100 * done) / Math.max(1, total)), session.say(message)),
    knownPaths: async (below) => {
      // A command that runs all profiles must not pass over one whose file event the editor has missed.
      if (operation.effect === 'runs') workspace.changed([below]);
      await workspace.settled();
      return workspace.covers(below) ? workspace.paths().filter((path) => isInside(path, below)) : undefined;
    },
  });
  const failed = operation.failed?.(result, input as Record<string, unknown>) ?? false;
  const unsaved = [...touched].filter((path) => session.files.open.has(path) && !isSaved(session, path));
  return {
    result,
    text: operation.format(result, language),
    failed,
    unsaved: unsaved.map((path) => session.documents.uriOf(path)),
  };
}

export function registerOwnRequests(session: Session): void {
  const { connection } = session;
  const on = <Method extends keyof Requests>(
    method: Method,
    handler: (params: Params<Method>, token: CancellationToken) => Result<Method>,
  ): void => void connection.onRequest(method, handler);
  on('agentContracts/tree', (params) => tree(session, params));
  on('agentContracts/document', (params) => document(session, params));
  on('agentContracts/lookup', (params) => orRefusal(session, () => lookup(session, params)));
  on('agentContracts/run', async (params, token) => {
    const progress = connection.window.attachWorkDoneProgress(params.workDoneToken);
    progress.begin(params.name);
    try {
      return await orRefusal(session, () => run(session, params, token, progress));
    } finally {
      progress.done();
    }
  });
}
