import type { AgentContext, AgentSupport, Role, RoleSupport } from '../core/agentSupport';
import { Refusal } from '../core/errors';
import { localize, t, type Text } from '../core/language';
import { isInside, relative } from '../core/paths';
import type { CsfBox } from './api';
import { foldersOf } from './model/folders';
import { rootsAmong, type Root } from './model/root';
import { whyNotRead, whyNotWrite } from './roles/access';
import { placesClosedTo } from './roles/permissions';
import { commandFor, wrapUpItems, wrapUpMarks, type WrapUpMarks } from './roles/wrapUp';

/** Each role's wrap-up marks, keyed by the root's folder. */
type Snapshot = Readonly<Record<string, Readonly<Record<CsfBox, WrapUpMarks>> | undefined>>;

const CONTEXT_NAME = /(?<![a-z0-9])(cos|dev)-context(?![a-z0-9])/g;
const WRAP_UP_WORDS = ['88', '收尾'];
/** What a root that was created during the conversation is compared with. */
const NO_MARKS: WrapUpMarks = { lastSession: '', nextSession: '', statusBar: '', logs: {} };

function boxOf({ name }: Role): CsfBox {
  return name === 'cos' ? 'cos' : 'dev';
}

function rootsOf({ files, paths }: AgentContext): Root[] {
  return rootsAmong(files, paths);
}

/** The root that the role names, else the only root, else the deepest root around the working directory. */
function rootFor(role: Role, context: AgentContext): Root | undefined {
  const roots = rootsOf(context);
  const named = roots.find(({ folder }) => folder === role.root);
  return named ?? (roots.length === 1 ? roots[0] : roots.findLast(({ folder }) => isInside(context.cwd, folder)));
}

function roleNamedIn(prompt: string, context: AgentContext): Role | undefined {
  const text = prompt.normalize('NFKC').toLowerCase().replaceAll('\\', '/');
  const [name, another] = new Set([...text.matchAll(CONTEXT_NAME)].map(([, box]) => box));
  if (name === undefined || another !== undefined) return undefined;
  const isNamed = ({ folder }: Root): boolean =>
    text.includes(`${relative(context.project, folder).toLowerCase()}/${name}-context`);
  const [longest] = rootsOf(context)
    .filter(isNamed)
    .sort((a, b) => b.folder.length - a.folder.length);
  return { name, root: longest?.folder };
}

async function briefOf(role: Role, context: AgentContext): Promise<string> {
  const { brief } = await import('./operations/brief');
  try {
    const result = await brief.run({ as: boxOf(role), full: true, root: rootFor(role, context)?.folder }, context);
    return brief.format(result, context.language);
  } catch (error) {
    if (error instanceof Refusal) return localize(error.text, context.language);
    throw error;
  }
}

function citing(rule: string, reason: Text | undefined): Text | undefined {
  return reason && t(`${rule}: ${reason.en}`, `${rule}：${reason.zh}`);
}

const roles: RoleSupport = {
  namedIn: roleNamedIn,
  brief: briefOf,
  guard(role, context) {
    const roots = rootsOf(context);
    return (access, path) =>
      access === 'read'
        ? whyNotRead(context.files, roots, boxOf(role), path)
        : citing('csf/write-forbidden', whyNotWrite(context.files, roots, boxOf(role), path));
  },
  guardedParts(role, context) {
    const judges = rootsOf(context).map((root) => ({ root, folders: foldersOf(context.files, root) }));
    const write = judges.flatMap((judge) => placesClosedTo(boxOf(role), judge));
    const read = boxOf(role) === 'dev' ? judges.flatMap(({ folders }) => folders.raw) : [];
    return { read: read.map((path) => path.toLowerCase()), write: write.map((path) => path.toLowerCase()) };
  },
  asksForWrapUp: (prompt) => WRAP_UP_WORDS.includes(prompt.normalize('NFKC').replace(/[\s.。!~]+$/, '')),
  snapshot(context): Snapshot {
    const marksOf = (root: Root): Record<CsfBox, WrapUpMarks> => ({
      cos: wrapUpMarks(context.files, root, 'cos'),
      dev: wrapUpMarks(context.files, root, 'dev'),
    });
    return Object.fromEntries(rootsOf(context).map((root) => [root.folder, marksOf(root)]));
  },
  wrapUp(role, snapshot, errors, context) {
    const root = rootFor(role, context);
    if (!root) return [];
    const box = boxOf(role);
    const before = (snapshot as Snapshot | undefined)?.[root.folder]?.[box] ?? NO_MARKS;
    return wrapUpItems({ files: context.files, root, role: box, before, errors }).map(({ item, done, message }) => ({
      item,
      done,
      message,
      command: done ? undefined : commandFor(item, box),
    }));
  },
};

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `CSF (\`cos-context.md\`, \`dev-context.md\`): change an inbox with \`${program} inbox send|reply|close|sweep --as ROLE\`, never by hand. \`inbox list\` shows whose turn it is, \`progress list\` the tasks, and \`wrap-up --as ROLE\` what is left to do before you end.`,
      `CSF（\`cos-context.md\`、\`dev-context.md\`）：请用 \`${program} inbox send|reply|close|sweep --as ROLE\` 修改收件箱，不要手改。\`inbox list\` 显示轮到谁，\`progress list\` 列出任务，\`wrap-up --as ROLE\` 列出收尾前还需完成的事项。`,
    ),
  promptWords: ['-context', ...WRAP_UP_WORDS],
  roles,
};
