/** `init agents`. It serves all families, so it is none's. */
import { homedir } from 'node:os';
import { Type } from '@sinclair/typebox';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { HOST_NAMES, HOSTS, type HostName } from '../core/agents/hosts';
import { projectAround } from '../core/agents/project';
import type { AgentSupport } from '../core/agentSupport';
import { Refusal, WrongCall } from '../core/errors';
import { realPath } from '../core/files/diskWriter';
import type { Files } from '../core/files/files';
import { oneOf } from '../core/json/schema';
import { alternatives, listOf, localize, t, type Text } from '../core/language';
import { defineOperation, type Operation } from '../core/operation';
import { canonical, join, relative } from '../core/paths';
import { hasOurHooks, withHooks, withoutHooks } from './hookFile';
import { holdsOnlyBlock, instructionBlock, withBlock, withoutBlock } from './instructions';
import { chooseLaunch, shellCommand, thisMachine, type Launch, type Machine } from './launch';
import { LAUNCHER, LAUNCHER_FILES } from './launcher';
import { withoutServer, withServer } from './mcpFile';
import { Plan, type FileChange } from './plan';

export interface AgentsSetUp {
  readonly hosts: readonly HostName[];
  readonly changed: readonly string[];
  readonly dryRun: boolean;
  /** What the user must still do. */
  readonly nextSteps: readonly string[];
  /** The changes as a unified diff, if that was asked for. */
  readonly diff?: string;
}

const LAUNCHER_NOTE = t(
  'The hooks name a launcher on this machine. For files that a team can commit, install the package in the project or on the PATH, and set up again.',
  'hook 指向本机上的启动脚本。若要把这些文件提交给团队共用，请把本软件包安装到项目中或 PATH 上，再重新设置。',
);

function textAt(files: Files, project: string, name: string): string {
  return files.read(join(project, name))?.text ?? '';
}

/** An `AGENTS.md` that we made for another host is no sign of Codex. */
function hostsInUse(files: Files, project: string): HostName[] {
  const isSign = (name: string): boolean =>
    files.kind(join(project, name)) !== undefined && !holdsOnlyBlock(textAt(files, project, name));
  const found = HOST_NAMES.filter((host) => HOSTS[host].signs.some(isSign));
  if (found.length > 0) return found;
  const { en, zh } = alternatives(HOST_NAMES);
  throw new Refusal(
    'host-required',
    t(
      `No host was named, and this project has the files of none. Name a host: ${en}.`,
      `未指定宿主，项目中也没有任何宿主的文件。请指定 host：${zh}。`,
    ),
  ).withFlags('--host HOST');
}

function projectFor(cwd: string): string {
  const project = projectAround(realPath(cwd));
  if (project !== realPath(canonical(homedir()))) return project;
  throw new Refusal(
    'home-folder',
    t(
      `Nothing was changed, because the project here is your home folder, whose settings apply everywhere. Give the project a git repository or an agent-contracts.json of its own.`,
      `未作任何修改，因为这里的项目就是你的主目录，其中的设置对所有项目生效。请为项目建立自己的 git 仓库或 agent-contracts.json。`,
    ),
  );
}

function planSetUp(plan: Plan, hosts: readonly HostName[], launch: Launch, machine: Machine, block: string): void {
  for (const [name, content] of Object.entries(launch.files ?? {})) plan.store(name, content);
  for (const name of hosts) {
    const host = HOSTS[name];
    const folders = host.projectVariable ? [host.projectVariable] : [];
    plan.edit(host.hookFile, (text) => withHooks(text, name, (rest) => shellCommand(launch, host, rest, machine)));
    plan.edit(host.mcpFile, (text) => withServer(host.mcpFile, text, launch.words(host), folders));
    plan.edit(host.instructionFile, (text) => withBlock(host.instructionFile, text, block));
  }
}

/** What a host that stays set up still needs is kept. */
function planRemoval(plan: Plan, hosts: readonly HostName[], files: Files, project: string): void {
  const hookTextOf = (name: HostName): string => textAt(files, project, HOSTS[name].hookFile);
  const instructionsOf = (name: HostName): string => realPath(join(project, HOSTS[name].instructionFile));
  const staying = HOST_NAMES.filter((name) => !hosts.includes(name) && hasOurHooks(name, hookTextOf(name)));
  for (const name of hosts) {
    const { hookFile, mcpFile, instructionFile } = HOSTS[name];
    plan.edit(hookFile, (text) => withoutHooks(text, name));
    plan.edit(mcpFile, (text) => withoutServer(mcpFile, text));
    if (staying.some((other) => instructionsOf(other) === instructionsOf(name))) continue;
    plan.edit(instructionFile, (text) => withoutBlock(instructionFile, text));
  }
  if (staying.some((name) => hookTextOf(name).includes(LAUNCHER))) return;
  for (const name of LAUNCHER_FILES) plan.store(name, '');
}

function diffOf({ name, before, after }: FileChange): string {
  const label = (text: string): string => (text === '' ? '/dev/null' : name);
  return createTwoFilesPatch(label(before), label(after), before, after, undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });
}

function headline({ hosts, changed, dryRun }: AgentsSetUp): Text {
  const { en, zh } = listOf(hosts.map((name) => HOSTS[name].title));
  if (changed.length === 0) return t(`Nothing needs changing for ${en}.`, `${zh} 的文件无需修改。`);
  return dryRun ? t(`Would change, for ${en}:`, `将为 ${zh} 修改：`) : t(`Changed, for ${en}:`, `已为 ${zh} 修改：`);
}

const optionalFlag = Type.Optional(Type.Boolean());
const INPUT = Type.Object({
  host: Type.Optional(Type.Array(oneOf(HOST_NAMES))),
  command: Type.Optional(Type.String()),
  remove: optionalFlag,
  dryRun: optionalFlag,
  diff: optionalFlag,
});

/** `familiesIn` gives those that have files in a project. */
export function initAgents(
  familiesIn: (project: string) => Promise<AgentSupport[]>,
): Operation<typeof INPUT, AgentsSetUp, 'init agents'> {
  return defineOperation({
    name: 'init agents',
    summary: t(
      "Set up the project's agents: hooks, the MCP server and a block of instructions.",
      '为项目的 Agent 设置 hook、MCP 服务和一段说明。',
    ),
    effect: 'removes',
    input: INPUT,
    parameters: {
      host: {
        description: t(
          `${HOST_NAMES.join(', ')}; may be repeated; by default those that the project has files of`,
          `${HOST_NAMES.join('、')}；可重复；默认为项目中已有文件的宿主`,
        ),
        value: 'HOST',
      },
      command: { description: t('how the host starts this program', '宿主启动本程序所用的命令'), value: 'TEXT' },
      remove: { description: t('take out what this command added', '移除本命令添加的内容') },
      dryRun: { description: t('say what would change, and write nothing', '只说明将要修改什么，不写入') },
      diff: { description: t('also show the changes line by line', '同时逐行显示改动') },
    },
    async run(
      { host = [], command, remove, dryRun = false, diff },
      { cwd, files, writer, language },
    ): Promise<AgentsSetUp> {
      if (command !== undefined && !/^.*\S.*$/.test(command))
        throw new WrongCall(t('The command must be one line, and not empty.', '命令应为非空的一行文本。'));
      const project = projectFor(cwd);
      const hosts = host.length > 0 ? [...new Set(host)] : hostsInUse(files, project);
      const plan = new Plan(project, files);
      const nextSteps: string[] = [];
      if (remove) {
        planRemoval(plan, hosts, files, project);
      } else {
        const machine = thisMachine();
        const launch = chooseLaunch(project, command, machine);
        planSetUp(plan, hosts, launch, machine, instructionBlock(await familiesIn(project), launch.program, language));
        for (const { title, nextStep } of hosts.map((name) => HOSTS[name]))
          nextSteps.push(localize(t(`${title}: ${nextStep.en}`, `${title}：${nextStep.zh}`), language));
        if (launch.files) nextSteps.push(localize(LAUNCHER_NOTE, language));
      }
      plan.verify();
      if (!dryRun) await plan.apply(writer);
      const changed = plan.changes.map(({ name }) => relative(realPath(cwd), join(project, name)));
      // The launcher's files are ours alone, so they come last.
      const shown = plan.changes.toSorted((a, b) => Number(a.isOurs) - Number(b.isOurs));
      return { hosts, changed, dryRun, nextSteps, diff: diff ? shown.map(diffOf).join('\n') : undefined };
    },
    format(result, language) {
      const { changed, nextSteps, diff } = result;
      const steps =
        nextSteps.length > 0
          ? [localize(t('Still to do:', '还需要：'), language), ...nextSteps.map((step) => `  ${step}`)]
          : [];
      return [
        ...(diff ? [diff] : []),
        localize(headline(result), language),
        ...changed.map((path) => `  ${path}`),
        ...steps,
      ].join('\n');
    },
  });
}
