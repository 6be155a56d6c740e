import * as vscode from 'vscode';
import type { TreeJson, TreeNodeJson } from '../../../server/src/protocol';
import type { Connection } from '../connection';
import type { Host } from '../host';

/** A tree node with an id that is unique in the whole tree, as VS Code demands. */
export class TreeEntry {
  constructor(
    readonly node: TreeNodeJson,
    readonly id: string,
  ) {}
}

function entriesOf(nodes: readonly TreeNodeJson[], parentId: string): TreeEntry[] {
  const seen = new Map<string, number>();
  return nodes.map((node) => {
    // A damaged file may give two siblings one id.
    const repeat = seen.get(node.id) ?? 0;
    seen.set(node.id, repeat + 1);
    // VS Code keeps a former leaf folded, so a node gets a new id when it gets its first child.
    return new TreeEntry(node, parentId + JSON.stringify([node.id, repeat, Boolean(node.children?.length)]));
  });
}

function commandOf({ location, command }: TreeNodeJson): vscode.Command | undefined {
  if (!location) return command && { ...command, arguments: [...(command.arguments ?? [])] };
  const { line, character } = location.range.start;
  const selection = new vscode.Range(line, character, line, character);
  return { title: '', command: 'vscode.open', arguments: [vscode.Uri.parse(location.uri), { selection }] };
}

function itemOf({ node, id }: TreeEntry): vscode.TreeItem {
  const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    id,
    label: node.label,
    description: node.description,
    tooltip: node.tooltip === undefined ? undefined : new vscode.MarkdownString(node.tooltip),
    iconPath:
      node.icon &&
      new vscode.ThemeIcon(node.icon, node.color === undefined ? undefined : new vscode.ThemeColor(node.color)),
    contextValue: node.tags?.join(' '),
    command: commandOf(node),
    collapsibleState: node.children?.length ? (node.expanded ? Expanded : Collapsed) : None,
  };
}

/** Shows a tree that the server computes. It keeps the last one while the server is away. */
export function registerTreeView(host: Host, connection: Connection, view: string): void {
  const changed = new vscode.EventEmitter<void>();
  let tree: TreeJson = { nodes: [] };
  let asked = 0;
  let isAnswered = false;
  const treeView = vscode.window.createTreeView<TreeEntry>(view, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: itemOf,
      getChildren: (entry) => entriesOf(entry ? (entry.node.children ?? []) : tree.nodes, entry?.id ?? ''),
    },
  });
  /** Sets the context key `VIEW.state`, which the `when` clauses of the view and its welcomes read. */
  const showState = (): void => {
    const whileEmpty = connection.state.kind === 'stopped' ? 'stopped' : isAnswered ? 'empty' : 'waiting';
    void vscode.commands.executeCommand('setContext', `${view}.state`, tree.nodes.length > 0 ? 'filled' : whileEmpty);
  };
  // A visible view needs the server to say that there is nothing to show. The client library reports a failed start.
  const startIfVisible = (): void => void (treeView.visible && connection.start().catch(() => undefined));
  const refresh = async (): Promise<void> => {
    if (connection.state.kind !== 'running') return;
    const turn = ++asked;
    const settings = vscode.workspace.getConfiguration().get<unknown>('agentContracts');
    const answer = await connection.request('agentContracts/tree', { view, settings });
    if (turn !== asked || (isAnswered && JSON.stringify(answer) === JSON.stringify(tree))) return;
    tree = answer;
    isAnswered = true;
    showState();
    // Some versions of VS Code keep the old number when a badge is taken away, but all hide a zero.
    treeView.badge = answer.badge ?? { value: 0, tooltip: '' };
    changed.fire();
  };
  const refreshOrLog = (): void =>
    void refresh().catch((error: unknown) => host.output.appendLine(`${view}: ${String(error)}`));
  host.context.subscriptions.push(
    treeView,
    treeView.onDidChangeVisibility(startIfVisible),
    connection.onDidChangeState(showState),
    host.onDidCheck(refreshOrLog),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('agentContracts') && refreshOrLog(),
    ),
  );
  startIfVisible();
}
