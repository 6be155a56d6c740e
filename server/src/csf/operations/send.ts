import { Type, type Static } from '@sinclair/typebox';
import { WrongCall } from '../../core/errors';
import { oneOf } from '../../core/json/schema';
import { localize, t, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import { append } from '../../core/text/edits';
import type { CsfBox, CsfRole, CsfSent } from '../api';
import { changeInbox, editedFile } from '../inbox/change';
import { acceptanceSubject, BODY_LABEL, ownerItem } from '../inbox/blocks';
import { entryIn, locateRoot, readNamedFile } from '../inbox/locate';
import { newEntry } from '../inbox/newEntry';
import { refuseIf, whyFull } from '../inbox/refusals';
import { sentBefore, sentToOwnerBefore } from '../inbox/retries';
import { safeSubject, safeText } from '../inbox/userText';
import { highestCommitted } from '../model/history';
import { nextNumber } from '../model/numbering';
import { workspacePath, type Root } from '../model/root';
import { castOf, limitOf } from '../model/settings';
import { undecorated } from '../model/syntax/decoration';
import { isAcceptanceRequest, isSampleSubject, TYPES, type Heading } from '../model/syntax/header';
import { isEmptyBody } from '../model/syntax/thread';
import { otherBox } from '../upstream/roles';
import { AS, optionalFlag, optionalText, parseRole, role, ROOT } from './parameters';

const INPUT = Type.Object({
  as: role,
  to: Type.Optional(role),
  type: Type.Optional(oneOf(TYPES)),
  subject: optionalText,
  acceptance: optionalText,
  body: optionalText,
  bodyFile: optionalText,
  force: optionalFlag,
  root: optionalText,
});
type Input = Static<typeof INPUT>;

interface Message extends Heading {
  readonly to: CsfRole;
  readonly body: string;
}

const BODY_FLAGS = '--body TEXT | --body-file FILE';

function wrong(text: Text, flags: string): WrongCall {
  return new WrongCall(text).withFlags(flags);
}

function subjectOf({ as: from, to = 'cos', type = 'assign', subject, acceptance }: Input): string {
  if (acceptance === undefined) {
    if (!subject?.trim()) {
      throw wrong(
        t('A subject is required: say what the entry is about.', '缺少主题：请写明条目的事由。'),
        '--subject TEXT',
      );
    }
    if (!isSampleSubject(subject)) return subject;
    throw new WrongCall(
      t(
        `The subject "${subject}" is only a template's filler. Say what the entry is about.`,
        `“${subject}”只是模板里的占位文字。请写明条目的主题。`,
      ),
    );
  }
  if (subject !== undefined) {
    const text = t(
      'An acceptance request has its own subject, and takes no other.',
      '求验有固定的主题，不能再另给主题。',
    );
    throw wrong(text, '--acceptance NODE | --subject TEXT');
  }
  if (from !== 'dev' || to !== 'cos' || type !== 'assign') {
    const text = t('An acceptance request is an assign from Dev to CoS.', '求验只能是 Dev 发给 CoS 的 assign。');
    throw wrong(text, '--as dev --acceptance NODE');
  }
  if (acceptance.trim() === '') {
    throw wrong(
      t('An acceptance request needs the name of the finished work.', '求验需要已完成节点的名称。'),
      '--acceptance NODE',
    );
  }
  return acceptanceSubject(acceptance.trim());
}

async function bodyOf({ body = '', bodyFile }: Input, call: OperationContext): Promise<string> {
  if (bodyFile === undefined) return body;
  return bodyFile === '-' && call.standardInput ? call.standardInput() : readNamedFile(bodyFile, call).text;
}

/** The message that the input describes. Its text is checked for safety later, once the root is known. */
async function messageOf(input: Input, call: OperationContext): Promise<Message> {
  const { as: from, type = 'assign', bodyFile } = input;
  const to = input.to ?? (from === 'owner' ? undefined : otherBox(from));
  if (!to) throw wrong(t('Owner must name the recipient.', 'Owner 须指明收件人。'), '--to cos|dev');
  if (to === from) throw wrong(t('The recipient cannot be the sender.', '收件人不能是发件人自己。'), '--to ROLE');
  if (input.body !== undefined && bodyFile !== undefined) {
    throw wrong(t('The body is given twice: as text and as a file.', '正文给了两次：既有文本，又有文件。'), BODY_FLAGS);
  }
  const heading = { type, from, to, subject: subjectOf(input) };
  const body = await bodyOf(input, call);
  if (isEmptyBody(undecorated(BODY_LABEL + body)) && type !== 'heads-up' && !isAcceptanceRequest(heading)) {
    throw wrong(t(`This ${type} needs a body.`, `这条 ${type} 需要正文。`), BODY_FLAGS);
  }
  return { ...heading, body };
}

async function sendToOwner(
  message: Message,
  force: boolean,
  root: Root,
  { files, writer, cwd }: OperationContext,
): Promise<CsfSent> {
  const path = workspacePath(files, root, 'owner');
  let line = 1;
  let duplicate: true | undefined;
  await writer.edit(
    path,
    (file) => {
      const earlier = force ? undefined : sentToOwnerBefore(file, message, message.body);
      duplicate = earlier === undefined ? undefined : true;
      if (earlier !== undefined) {
        line = file.positionAt(earlier).line + 1;
        return [];
      }
      const edit = append(file, `${ownerItem(message, message.body)}\n`);
      line = editedFile(file, [edit]).positionAt(edit.start + 1).line + 1;
      return [edit];
    },
    { create: true },
  );
  return { id: null, number: null, file: relative(cwd, path), line, duplicate };
}

async function sendToBox(
  message: Message,
  box: CsfBox,
  force: boolean,
  root: Root,
  call: OperationContext,
): Promise<CsfSent> {
  const { files, cwd } = call;
  // Git is asked before the lock is taken, so that the other window does not wait for it.
  if (root.contexts[box]) highestCommitted(files, root.contexts[box]);
  let number = 0;
  let duplicate: true | undefined;
  const after = await changeInbox(call, root, box, (context) => {
    const earlier = force ? undefined : sentBefore(context, message, message.body);
    duplicate = earlier === undefined ? undefined : true;
    if (earlier) {
      number = earlier.number;
      return { edits: [] };
    }
    if (!force && message.type !== 'heads-up') refuseIf(whyFull(context, limitOf(files, root.folder)));
    number = nextNumber(files, root, context);
    return newEntry(context, number, message, message.body);
  });
  const { id, opener } = entryIn(after, number);
  return { id, number, file: relative(cwd, after.file.path), line: opener.index + 1, duplicate };
}

export const send = defineOperation({
  name: 'inbox send',
  tool: 'inbox_send',
  summary: t(
    "Put a new entry, with the next number, into another role's CSF inbox.",
    '用下一个编号，向另一个角色的 CSF 收件箱发送新条目。',
  ),
  effect: 'writes',
  input: INPUT,
  toolRequiresOneOf: ['subject', 'acceptance'],
  parameters: {
    as: AS,
    to: {
      description: t('the recipient; by default the other AI role', '收件人；默认为另一个 AI 角色'),
      parse: parseRole,
    },
    type: {
      description: t(
        'assign (the default) asks for a verdict; a heads-up only informs',
        'assign（默认）需要对方给出结论；heads-up 仅作知会',
      ),
    },
    subject: { description: t('one line', '主题，只能一行'), value: 'TEXT' },
    acceptance: {
      description: t(
        'for Dev, in place of a subject: ask CoS to accept this finished work',
        '供 Dev 代替主题使用：就此节点向 CoS 求验',
      ),
      value: 'NODE',
    },
    body: {
      description: t('required, but for a heads-up or an acceptance request', '正文；heads-up 和求验可省略'),
      value: 'TEXT',
    },
    bodyFile: {
      description: t(
        'read the body from this file; on the command line, - is standard input',
        '从此文件读取正文；命令行中 - 表示标准输入',
      ),
      value: 'FILE',
      isPath: true,
    },
    force: {
      description: t(
        'send it past the limit of active entries, or though the same is still open',
        '即使超过活跃条目上限，或相同的条目尚未闭环，也照样发送',
      ),
    },
    root: ROOT,
  },
  async run(input, call): Promise<CsfSent> {
    const given = await messageOf(input, call);
    const root = await locateRoot(input.root, call);
    const message = {
      ...given,
      subject: safeSubject(given.subject),
      body: safeText(given.body, castOf(call.files, root.folder)),
    };
    return message.to === 'owner'
      ? sendToOwner(message, input.force ?? false, root, call)
      : sendToBox(message, message.to, input.force ?? false, root, call);
  },
  format({ id, file, line, duplicate }, language) {
    const place = `${file}:${line}`;
    const sent =
      id === null
        ? t(`Sent to Owner: ${place}`, `已发给 Owner：${place}`)
        : t(`Sent ${id}: ${place}`, `已发送 ${id}：${place}`);
    const again = t(
      `Nothing was added, because the same is still open. ${sent.en}`,
      `未重复写入，相同的内容尚未闭环。${sent.zh}`,
    );
    return localize(duplicate ? again : sent, language);
  },
});
