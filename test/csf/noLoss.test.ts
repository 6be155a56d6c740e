/**
 * Two roots that share a log folder, on two branches, go through a seeded run of sends, replies typed by hand, fixes,
 * sweeps, merges and rebases. Every text carries a word of its own, which must stay in a context or a log.
 *
 * `SEED` and `CSF_RUNS` give other and more runs. `CSF_CLI` names the `cli.js` of another build to run instead.
 */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../support/property';
import { CLI, workspace } from '../support/workspace';
import { entry, inbox } from './support';

const ROOTS = ['a', 'b'];
const BOXES = ['cos', 'dev'];
const NAMES = { cos: 'CoS', dev: 'Dev' };
const ROUNDS = 3;
const STEPS = 7;

/** In these, `@` stands for a new word. */
const SUBJECTS = ['导出', '导出', '已合并 PR #1', '已合并 PR #12', '检查 src/**/*.ts', '事 @'];
const BODIES = ['@', '见 [说明](docs/@.md)', '如下 @\n```\n<!-- @/MSG:1 -->\n「closed」 @\n```', '@\n\n- 甲 @'];
const REPLIES = [
  '[回馈] （@）',
  '[回馈：@]',
  '[回馈-@]',
  '【回复 CoS】@',
  '［反馈］ ✅ @',
  '回馈：⚠️ @',
  '- [回馈表单](docs/@.md)',
  '**[回馈]** ✅ @「closed」。',
  '[回馈]\n~~~\n@\n~~~',
  '<!-- @ -->',
  '补充 @\nclosed (CoS)',
];
const OBJECTIONS = [
  '[回馈-CoS] @ 先不要「closed」',
  "[回馈-Dev] @ isn't 「closed」",
  '[回馈] As noted before, @',
  '> [回馈-Dev] ✅ @\n> 「closed」(Dev)\n> 「closed」(CoS)',
];
/** A message that is typed by hand, with a fault that a fix mends. */
const SLIPS: ((number: number, text: string, misfiled: string) => string)[] = [
  (_, text) => text,
  (number, text) => `<！-- @MSG：${number} -->\n${text}\n<!-- @/MSG:${number} -->`,
  (number, text) => `<!-- @MSG:${number} -->\n${text}`,
  (number, text) =>
    `<!-- @MSG:${number} -->\n${text}\n\n${text.split('\n')[0]}\n内容：同上\n<!-- @/MSG:${number + 1} -->`,
  (number, _, misfiled) => entry(number, misfiled),
];

function simulation(seed: number) {
  const dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4000 });
  const pick = <T>(items: readonly T[]): T => items[dice.pop()! % items.length];
  const ws = workspace({
    ...Object.fromEntries(
      ROOTS.flatMap((root) => BOXES.map((box) => [`${root}/${box}-context.md`, `# 上下文\n\n${inbox()}`])),
    ),
    '.gitattributes': '*-context.md merge=csf\n*log-*.md merge=union\n',
  });
  const cli = process.env.CSF_CLI ?? CLI;
  const run = async (...args: string[]) =>
    process.env.CSF_CLI
      ? spawnSync(process.execPath, [cli, ...args], { cwd: ws.root, encoding: 'utf8' })
      : ws.run(...args);
  const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
  const diary: string[] = [];

  let count = 0;
  const branches = { main: new Set<string>(), topic: new Set<string>() };
  let words = branches.main;
  const worded = (text: string) => text.replace(/@(?![\w/])/g, () => `w${++count}w`);
  const track = (text: string) => text.match(/w\d+w/g)?.forEach((word) => words.add(word));

  const expectAllWords = () => {
    const names = fs.readdirSync(ws.root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'));
    const all = names.map(ws.read).join('\n');
    expect(
      [...words].filter((word) => !all.includes(word)),
      `words lost after: ${diary.slice(-3).join('; ')}`,
    ).toEqual([]);
  };
  /** A refusal is fine, and then its words were never written. */
  const command = async (root: string, ...args: string[]) => {
    diary.push(`${root}: inbox ${args.join(' ')}`);
    const { status } = await run('inbox', ...args, '--root', root);
    expect([0, 1]).toContain(status);
    if (status === 0) track(args.join(' '));
    expectAllWords();
  };
  const type = (file: string, above: string | RegExp, text: string) => {
    diary.push(`${file}: typed ${text}`);
    const before = ws.read(file);
    const after = before.replace(above, (found) => `${text}\n${found}`);
    ws.write({ [file]: after });
    if (after !== before) track(text);
  };
  const listed = async (root: string) =>
    (await json('inbox', 'list', '--root', root)).boxes.flatMap(({ entries }) => entries);
  const fix = async () => {
    diary.push('check --fix-unsafe');
    await run('check', '--fix-unsafe');
    expectAllWords();
  };

  async function step() {
    // Most steps go to one inbox, so that they meet.
    const root = pick(['a', 'a', 'b']);
    const box = pick(['dev', 'dev', 'dev', 'cos']);
    const sender = box === 'dev' ? 'cos' : 'dev';
    const file = `${root}/${box}-context.md`;
    const entries = (await listed(root)).filter(({ id }) => id.startsWith(box));
    const action =
      entries.length === 0
        ? 'send'
        : pick(['send', 'send', 'reply', 'type', 'type', 'object', 'mark', 'finish', 'finish', 'slip', 'undo', 'hold']);
    const { id, number, state } = entries.length > 0 ? pick<Record<string, string>>(entries) : ({} as never);
    // The last such line, since a body may show one in a fence.
    const closer = new RegExp(`<!-- @/MSG:${number} -->(?!\\n「closed」)`);
    const reply = (role: string, ...flags: string[]) =>
      command(root, 'reply', id, '--as', role, '--text', worded('@'), ...flags);
    const finish = async () => {
      await reply(box, '--verdict', 'ok', '--close');
      await command(root, 'close', id, '--as', sender);
    };
    const sweep = () => command(root, 'sweep', '--as', box);

    if (action === 'send') {
      const kind = pick(['assign', 'assign', 'notice', 'heads-up']);
      const isTerse = kind === 'heads-up' && pick([true, false]);
      const text = isTerse
        ? ['--subject', worded('@')]
        : ['--subject', worded(pick(SUBJECTS)), '--body', worded(pick(BODIES))];
      await command(root, 'send', '--as', sender, '--type', kind, '--force', ...text);
    } else if (action === 'reply') await reply(pick(BOXES), '--verdict', pick(['ok', 'changed', 'rejected']));
    else if (action === 'mark') await command(root, 'close', id, '--as', pick(BOXES));
    else if (action === 'hold') await command(root, 'hold', id, '--as', box, ...pick([[], ['--release']]));
    else if (action === 'type') {
      type(file, closer, worded(pick(REPLIES)));
      if (pick([true, false])) await reply(box, '--verdict', 'ok');
    } else if (action === 'object') {
      type(file, closer, worded(pick(OBJECTIONS)));
      const now = (await listed(root)).find((each) => each.id === id);
      if (state !== 'closed') expect(now.state, `closed by an objection: ${diary.at(-1)}`).not.toBe('closed');
    } else if (action === 'finish') {
      await finish();
      if (pick([true, true, false])) await sweep();
    } else if (action === 'undo') {
      await finish();
      const before = ws.read(file);
      await sweep();
      ws.write({ [file]: before });
      type(file, closer, worded('[回馈-CoS] 还有 @\n「closed」(CoS)\n「closed」(Dev)'));
      await sweep();
    } else {
      const { next } = (await json('inbox', 'list', '--root', root, '--box', box)).boxes[0];
      const message = (from: string, to: string) =>
        worded(`assign-${NAMES[from]}－＞${NAMES[to]} / ${pick(SUBJECTS)}\n内容：@`);
      const text = pick(SLIPS)(next, message(sender, box), message(box, sender));
      type(file, /(?:<!-- @MSG:NEXT:\d+ -->\n)?$/, `${text}\n`);
      await fix();
    }
  }

  const commit = () => {
    ws.git('add', '-A');
    ws.git('commit', '-q', '--allow-empty', '-m', 'work');
  };
  const succeeds = (...args: string[]) => {
    try {
      return Boolean(ws.git('-c', 'core.editor=true', ...args) + ' ');
    } catch {
      return false;
    }
  };
  /** As a careful person does: both sides stay. */
  const resolve = () => {
    const names = ws.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
    expect(names).not.toEqual([]);
    for (const name of names) ws.write({ [name]: ws.read(name).replace(/^([<=>])\1{6}.*\n/gm, '') });
    ws.git('add', '-A');
  };
  /** False if there was a conflict. */
  const integrate = (how: string, other: string) => {
    diary.push(`git ${how} ${other}`);
    const isClean = succeeds(how, other);
    for (let isDone = isClean; !isDone; isDone = succeeds(how, '--continue')) resolve();
    return isClean;
  };
  const states = async () =>
    (await Promise.all(ROOTS.map(listed))).map((entries) =>
      entries.map(({ subject, state, turn }) => `${subject} ${state} ${turn}`).sort(),
    );

  async function round() {
    for (const branch of ['main', 'topic'] as const) {
      ws.git('checkout', '-q', branch);
      words = branches[branch];
      for (let index = 1; index <= STEPS; index++) {
        await step();
        if (index === STEPS || pick([true, false, false])) commit();
      }
    }
    const [into, from] = pick([
      ['main', 'topic'],
      ['topic', 'main'],
    ] as const);
    const how = pick(['merge', 'merge', 'rebase']);
    ws.git('checkout', '-q', '--detach', from);
    const swapped = how === 'merge' && integrate('merge', into) ? await states() : undefined;
    ws.git('checkout', '-q', into);
    const isClean = integrate(how, from);
    words = branches[into] = new Set([...branches[into], ...branches[from]]);
    expectAllWords();
    if (isClean && swapped) expect(await states(), 'the sides swapped').toEqual(swapped);
    if (isClean && how === 'merge') {
      const { diagnostics } = await json('check');
      expect(diagnostics.filter(({ rule }) => rule.startsWith('csf/number-'))).toEqual([]);
    }
    await fix();
    commit();
  }

  return async () => {
    ws.git('init', '-q', '-b', 'main');
    ws.git('config', 'merge.csf.driver', `"${process.execPath.replaceAll('\\', '/')}" "${cli}" merge %O %A %B`);
    for (let index = 0; index < STEPS; index++) await step();
    commit();
    ws.git('branch', 'topic');
    branches.topic = new Set(words);
    for (let index = 0; index < ROUNDS; index++) await round();
    expect(words.size).toBeGreaterThan(STEPS);
  };
}

const SEEDS = Array.from({ length: Number(process.env.CSF_RUNS ?? 4) }, (_, index) => SEED + index);

test.each(SEEDS)('every word ends in a context or a log, with seed %i', (seed) => simulation(seed)(), 300_000);
