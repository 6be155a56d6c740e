/** The commands that start an inbox: `init csf` creates a root, and `inbox add` extends an existing context. */
import { Type } from '@sinclair/typebox';
import { Refusal, WrongCall } from '../../core/errors';
import { compose, localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { canonical, child, join, relative } from '../../core/paths';
import type { CsfInitialized } from '../api';
import { readNamedFile } from '../inbox/locate';
import { boxByName, isInClarityStore, rootAt } from '../model/root';
import { parseContext } from '../model/syntax/contextFile';
import { addInbox } from '../model/syntax/editing';
import { Cast } from '../upstream/roles';
import { optionalFlag, optionalText } from './parameters';
import { starterFiles } from './templates';

const MERGE_DRIVER = [
  ...['*-context.md', 'context.md', 'context-开发者.md'].map((name) => `  echo "${name} merge=csf" >> .gitattributes`),
  '  git config merge.csf.driver "agent-contracts merge %O %A %B"',
];

export const init = defineOperation({
  name: 'init csf',
  tool: 'init_csf',
  summary: t(
    'Create the contexts, protocol and workspace files of a CSF project.',
    '创建 CSF 项目的上下文、协作规范和工作区文件。',
  ),
  effect: 'writes',
  input: Type.Object({ dir: optionalText, solo: optionalFlag }),
  parameters: {
    dir: { description: t('the new root; csf by default', '新的根目录；默认为 csf'), positional: true, isPath: true },
    solo: { description: t('a project with no Dev', '项目中没有 Dev') },
  },
  async run({ dir = 'csf', solo = false }, { cwd, files, writer, language }): Promise<CsfInitialized> {
    const folder = canonical(dir, cwd);
    if (rootAt(files, folder)) {
      throw new Refusal(
        'already-exists',
        t(`${dir} is already a CSF root. Name another folder.`, `${dir} 已经是 CSF 根目录。请另选目录。`),
      );
    }
    if ((files.kind(folder) ?? 'directory') !== 'directory' || isInClarityStore(child(folder, ''))) {
      throw new WrongCall(
        t(
          `${dir} cannot be a root: name a folder that is not below csf-clarity.`,
          `${dir} 不能作为根目录：请指定一个不在 csf-clarity 之下的目录。`,
        ),
      );
    }
    const created: string[] = [];
    for (const [name, text] of starterFiles(solo, language)) {
      const path = join(folder, name);
      if (await writer.create(path, text)) created.push(relative(cwd, path));
    }
    return { root: relative(cwd, folder), created };
  },
  format: ({ created }, language) =>
    localize(
      compose((say) =>
        [
          say(t('Created:', '已创建：')),
          ...created.map((path) => `  ${path}`),
          '',
          say(t('To let git merge the inboxes of two branches:', '要让 git 合并两个分支的收件箱，请运行：')),
          ...MERGE_DRIVER,
        ].join('\n'),
      ),
      language,
    ),
});

export const addInboxTo = defineOperation({
  name: 'inbox add',
  editorOnly: true,
  summary: t('Append an empty inbox to a context file that has none.', '为没有收件箱的上下文文件添加空的收件箱。'),
  effect: 'writes',
  input: Type.Object({ file: Type.String() }),
  parameters: { file: { description: t('the context file', '上下文文件'), isPath: true } },
  async run(input, call) {
    const { path } = readNamedFile(input.file, call);
    const box = boxByName(path);
    if (!box) {
      throw new WrongCall(
        t(
          'An inbox belongs in context.md, cos-context.md or dev-context.md.',
          '收件箱只能加在 context.md、cos-context.md 或 dev-context.md 中。',
        ),
      );
    }
    await call.writer.edit(path, (file) =>
      parseContext(file, box, new Cast()).inboxes.length > 0 ? [] : [addInbox(file)],
    );
    return { file: relative(call.cwd, path) };
  },
  format: ({ file }, language) => localize(t(`${file} has an inbox.`, `${file} 已有收件箱。`), language),
});
