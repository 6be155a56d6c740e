/** Why an inbox command declines. The editor asks the same questions to decide which actions to offer. */
import { Refusal } from '../../core/errors';
import { t } from '../../core/language';
import { basename } from '../../core/paths';
import type { CsfAction, CsfBox, CsfRole } from '../api';
import type { ContextFile } from '../model/syntax/contextFile';
import { isActive, type Entry } from '../model/syntax/entry';
import { direction, isAcceptanceRequest } from '../model/syntax/header';
import { nameOf } from '../upstream/roles';

export function inboxMissing(box: CsfBox): Refusal {
  const role = nameOf(box);
  return new Refusal(
    'inbox-missing',
    t(
      `${role} has no inbox here. It needs ${box}-context.md, with a section "## §收件箱".`,
      `${role} 在这里没有收件箱。需要有 ${box}-context.md，且其中有“## §收件箱”段落。`,
    ),
  );
}

export function whyNotWritable({ box, file, inboxes, damage, conflict }: ContextFile): Refusal | undefined {
  if (inboxes.length === 0) return inboxMissing(box);
  if (!damage) return undefined;
  const name = basename(file.path);
  const line = damage.index + 1;
  const fault = conflict
    ? t('an unresolved merge conflict', '未解决的合并冲突')
    : t('a broken sentinel or a repeated number', '损坏的哨兵或重复的编号');
  return new Refusal(
    'inbox-damaged',
    t(
      `Nothing was written: ${name} has ${fault.en} on line ${line}. Mend that first.`,
      `未写入任何内容：${name} 第 ${line} 行有${fault.zh}。请先修复。`,
    ),
    { line, box },
  ).withFlags('check');
}

/** The refusal for one more active entry, if that would pass the limit. */
export function whyFull({ box, entries }: ContextFile, limit: number): Refusal | undefined {
  const active = entries.filter(isActive).length;
  const role = nameOf(box);
  if (active < limit) return undefined;
  return new Refusal(
    'inbox-full',
    t(
      `${role}'s inbox has ${active} active entries, and the limit is ${limit}. Close or hold one first, or force it.`,
      `${role} 的收件箱已有 ${active} 个活跃条目，上限是 ${limit}。请先闭环或挂起一个，或强制执行。`,
    ),
    { box },
  ).withFlags('--force');
}

function entryClosed({ id, state }: Entry): Refusal | undefined {
  if (state !== 'closed') return undefined;
  return new Refusal('entry-closed', t(`${id} is closed. Send a new entry instead.`, `${id} 已闭环。请另发新条目。`));
}

function headerInvalid({ id }: Entry): Refusal {
  return new Refusal(
    'header-invalid',
    t(`${id} has no valid header. Mend its first line first.`, `${id} 的标题行无效。请先改正它的第一行。`),
  );
}

export function owesVerdict({ type, to, verdict }: Entry, role: string): boolean {
  return type === 'assign' && role === to && verdict === undefined;
}

export function verdictRequired({ id, to }: Entry): Refusal {
  return new Refusal(
    'verdict-required',
    t(
      `${id} has no verdict yet. ${nameOf(to)} must reply with one: ok, changed or rejected.`,
      `${id} 还没有结论。${nameOf(to)} 须在回馈时给出结论：ok、changed 或 rejected。`,
    ),
  ).withFlags('inbox reply --verdict ok|changed|rejected');
}

function whyNoReply(entry: Entry, role: CsfRole): Refusal | undefined {
  if (role !== entry.from && role !== entry.to) {
    const name = nameOf(role);
    const parties = direction(entry);
    return new Refusal(
      'not-a-party',
      t(
        `${entry.id} is ${parties}. ${name} is neither its sender nor its recipient.`,
        `${entry.id} 是 ${parties}，${name} 既不是发件人也不是收件人。`,
      ),
    );
  }
  // In an entry with no text, whatever we added would be read as its header.
  return entryClosed(entry) ?? (entry.headerLine ? undefined : headerInvalid(entry));
}

function whyNoMark(entry: Entry, role: CsfRole): Refusal | undefined {
  if (entry.standing.some(({ signer }) => signer === role)) {
    return new Refusal(
      'already-marked',
      t(
        `${nameOf(role)} has already marked ${entry.id}. The second mark must come from the other party.`,
        `${nameOf(role)} 已经标记过 ${entry.id}。第二个标记应由对方来加。`,
      ),
    );
  }
  return isAcceptanceRequest(entry) && owesVerdict(entry, role) ? verdictRequired(entry) : undefined;
}

export function notBoxOwner(role: CsfRole): Refusal {
  return new Refusal(
    'not-box-owner',
    t(
      `An inbox is swept only by the role that owns it, and this one is not ${nameOf(role)}'s.`,
      `收件箱只能由它的主人清理，而这个收件箱不属于 ${nameOf(role)}。`,
    ),
  );
}

function whyNoSweep({ id, state }: Entry): Refusal | undefined {
  if (state === 'closed') return undefined;
  return new Refusal(
    'entry-not-closed',
    t(`${id} is not closed. Both parties must mark it before it is swept.`, `${id} 尚未闭环。双方都标记之后才能清理。`),
  );
}

/** What stops a role from acting on an entry of a writable box, whatever text it would write. */
export function whyNot(action: CsfAction, entry: Entry, role: CsfRole, box: CsfBox): Refusal | undefined {
  switch (action) {
    case 'reply':
      return whyNoReply(entry, role);
    case 'close':
      return whyNoReply(entry, role) ?? whyNoMark(entry, role);
    case 'hold':
    case 'release':
      return entryClosed(entry) ?? (entry.header ? undefined : headerInvalid(entry));
    case 'sweep':
      return role === box ? whyNoSweep(entry) : notBoxOwner(role);
  }
}

export function refuseIf(refusal: Refusal | undefined): void {
  if (refusal) throw refusal;
}
