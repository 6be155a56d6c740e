/** The commands that a page gives: in code spans, and in blocks of shell code. */
import type { Line } from '../../../core/text/textFile';
import type { Claim } from '../claim';
import { isDisowned, isForbidden, isPastOrFuture, saysForbidden, saysGoneOrComing } from './hedges';
import type { Piece } from './labels';
import type { Fence, Page, Setting } from './page';

export interface Command extends Piece {
  readonly line: Line;
  readonly setting: Setting;
  readonly isForbidden: boolean;
  /** Whether it is said to be gone or yet to come, given what the repository says of it. */
  isDisowned(status: Claim['status']): boolean;
  /** Absent for a code span. */
  readonly fence?: Fence;
}

const SHELLS = new Set([
  '',
  'sh',
  'bash',
  'shell',
  'zsh',
  'console',
  'powershell',
  'pwsh',
  'ps1',
  'cmd',
  'bat',
  'text',
]);
/** A prompt and variables, then the command, then a comment. */
const SHELL_LINE = /^(\s*(?:[$>] +)?(?:[A-Z_]+=\S* +)*)([^#]*)(#.*)?/;
/** After these, the block is about another folder or another project. */
const LEAVES_PROJECT = /(?:^|&& *)(?:cd|pushd|git clone|(?:npm|pnpm|yarn|bun) (?:create|init))\b/i;

function fencedCommands(fence: Fence, program: RegExp): Command[] {
  if (!SHELLS.has(fence.language)) return [];
  const commands: Command[] = [];
  /** A comment on a line of its own is about the commands below it, up to a blank line. */
  let above = '';
  for (const line of fence.lines) {
    const [, lead = '', code = '', comment = ''] = SHELL_LINE.exec(line.text) ?? [];
    const text = code.trimEnd();
    if (text === '') above = comment;
    if (LEAVES_PROJECT.test(text)) break;
    if (!program.test(text)) continue;
    const remarks = `${above} ${comment}`;
    const isDisowned = (): boolean => saysGoneOrComing(remarks) || isPastOrFuture(fence);
    const isForbidden = [remarks, fence.leadIn, fence.section.title].some(saysForbidden);
    commands.push({ text, start: line.start + lead.length, line, setting: fence, isForbidden, isDisowned, fence });
  }
  return commands;
}

/** The commands that match a pattern. */
export function commandsOf({ lines, fences }: Page, program: RegExp): Command[] {
  const commands = fences.flatMap((fence) => fencedCommands(fence, program));
  for (const line of lines.values()) {
    for (const { text, start, outer } of line.spans) {
      if (!program.test(text)) continue;
      commands.push({
        text,
        start,
        line,
        setting: line,
        isForbidden: isForbidden(line, outer),
        isDisowned: (status) => isDisowned(line, outer, status),
      });
    }
  }
  return commands;
}

/** A block may show another project's commands, so it counts only when one of them is this project's. */
export function trustedClaims(commands: readonly Command[], claimOf: (command: Command) => Claim | undefined): Claim[] {
  const found = commands.flatMap((command) => {
    const claim = claimOf(command);
    return claim && !command.isDisowned(claim.status) ? [{ claim, fence: command.fence }] : [];
  });
  const trusted = new Set(found.filter(({ claim }) => claim.status === 'aligned').map(({ fence }) => fence));
  return found.filter(({ fence }) => !fence || trusted.has(fence)).map(({ claim }) => claim);
}
