import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { HookEvent } from '../../server/src/core/agents/hosts';
import { respond, type HookOptions } from '../../server/src/hooks/respond';
import { CLI, type Workspace } from '../support/workspace';

export const entry = (number: number, closer = number) =>
  `\n<!-- @MSG:${number} -->\nassign-CoS→Dev / 任务 ${number}\n内容：每页 200 行。\n<!-- @/MSG:${closer} -->\n`;
export const inbox = (...entries: string[]) => `# 上下文\n\n## §收件箱\n${entries.join('')}`;

export const CSF = { 'cos-context.md': inbox(), 'dev-context.md': inbox(entry(1)) };
export const BROKEN = { 'dev-context.md': inbox(entry(1, 2)) };

/** One conversation in Claude's dialect, in this process. Each event gives the text for the model, or ''. */
export function conversation(ws: Workspace, id = 'one', options: Partial<HookOptions> = {}) {
  const send = async (event: HookEvent, input: object = {}): Promise<string> => {
    const json = JSON.stringify({ session_id: id, cwd: ws.root, ...input });
    const answer = await respond({ host: 'claude', language: 'en', event, ...options }, json, ws.root);
    const { reason, hookSpecificOutput: output } = JSON.parse(JSON.stringify(answer ?? {}));
    return reason ?? output?.additionalContext ?? output?.permissionDecisionReason ?? '';
  };
  return {
    send,
    /** A tool call that writes these files, or does this. */
    async call(work: Record<string, string> | (() => unknown) = {}) {
      await send('before');
      await (typeof work === 'function' ? work() : ws.write(work));
      return send('after');
    },
  };
}

/** `FILE:LINE RULE` of each finding in an answer. */
export const findingsIn = (answer: string) => answer.match(/^\S+:\d+ \w+\/[\w-]+/gm) ?? [];

/** The real process. With no input, its standard input stays open. */
export async function hookProcess(ws: Workspace, args: string, input?: string | Buffer, env: object = {}) {
  const child = spawn(process.execPath, [CLI, ...args.split(' ')], {
    cwd: ws.root,
    env: { ...process.env, LC_ALL: 'C', ...env },
  });
  child.stdin.on('error', () => undefined);
  if (input !== undefined) child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { status, stdout, stderr };
}
