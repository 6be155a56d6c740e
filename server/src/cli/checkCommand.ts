import { Option, type Command } from 'commander';
import {
  baselineAt,
  check,
  namedPaths,
  registry,
  repositoryOf,
  SourceLines,
  type CheckRequest,
  type CheckResult,
  type Environment,
} from '../service';
import { canonical, harmlessLine, t, WrongCall } from '../service/basics';
import type { CheckReport, Format } from './formats/format';
import type { Terminal } from './terminal';

const FORMATS = {
  pretty: async () => (await import('./formats/pretty')).pretty,
  json: async () => (await import('./formats/json')).json,
  sarif: async () => (await import('./formats/sarif')).sarif,
  github: async () => (await import('./formats/github')).github,
} satisfies Record<string, () => Promise<Format>>;

interface Options {
  readonly format?: keyof typeof FORMATS;
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly fixUnsafe?: boolean;
  readonly maxWarnings?: string;
  readonly watch?: boolean;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly as?: string;
  readonly staged?: boolean;
  readonly since?: string;
  readonly root?: string;
}

function requestOf(paths: string[], options: Options, { files, cwd }: Environment): CheckRequest {
  const { as: role, staged, since, root, maxWarnings, baseline, updateBaseline } = options;
  const needs = (flag: string, other: string): WrongCall =>
    new WrongCall(t(`${flag} needs ${other}.`, `${flag} 需要与 ${other} 一起使用。`));
  if (role === undefined && (staged || since !== undefined)) throw needs(staged ? '--staged' : '--since', '--as ROLE');
  if (role === undefined && root !== undefined) throw needs('--root', '--as ROLE');
  if (updateBaseline && baseline === undefined) throw needs('--update-baseline', '--baseline FILE');
  if (baseline !== undefined && !updateBaseline && !files.kind(canonical(baseline, cwd))) {
    throw new WrongCall(
      t(
        `The baseline ${baseline} does not exist. Create it with --update-baseline.`,
        `基线文件 ${baseline} 不存在。请用 --update-baseline 创建。`,
      ),
    );
  }
  if (maxWarnings !== undefined && !/^\d+$/.test(maxWarnings)) {
    throw new WrongCall(
      t(
        `--max-warnings needs a whole number, not "${maxWarnings}".`,
        `--max-warnings 需要非负整数，而不是“${maxWarnings}”。`,
      ),
    );
  }
  const fix = options.fixUnsafe ? 'unsafe' : options.fix ? 'safe' : undefined;
  return { paths, fix, roleCheck: role === undefined ? undefined : { role, staged, since, root } };
}

async function reportOf(
  result: CheckResult,
  checked: string[],
  options: Options,
  environment: Environment,
): Promise<CheckReport> {
  const { files, cwd, writer } = environment;
  const sourceLines = new SourceLines(registry, result.staged ?? files);
  const repository = repositoryOf(files, cwd) ?? repositoryOf(files, checked[0] ?? cwd) ?? cwd;
  if (options.baseline === undefined) return { ...result, sourceLines, repository };
  const baseline = await baselineAt(canonical(options.baseline, cwd), sourceLines);
  if (options.updateBaseline) await baseline.update(result.diagnostics, checked, writer);
  const diagnostics = options.updateBaseline ? [] : baseline.newAmong(result.diagnostics, files);
  return { ...result, diagnostics, sourceLines, repository, baselined: result.diagnostics.length - diagnostics.length };
}

function exitCodeOf({ diagnostics, fixed }: CheckReport, { maxWarnings }: Options, terminal: Terminal): number {
  const refusals = fixed?.refusals ?? [];
  for (const { text } of refusals) terminal.warn(harmlessLine(terminal.say(text)));
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  const hasTooMany = warnings > Number(maxWarnings ?? Infinity);
  if (hasTooMany) {
    terminal.warn(
      t(
        `Too many warnings: ${warnings}, and --max-warnings allows ${maxWarnings}.`,
        `警告过多：共 ${warnings} 个，--max-warnings 只允许 ${maxWarnings} 个。`,
      ),
    );
  }
  return hasTooMany || refusals.length > 0 || diagnostics.some(({ severity }) => severity === 'error') ? 1 : 0;
}

async function run(paths: string[], options: Options, terminal: Terminal): Promise<void> {
  const environment = terminal.environment();
  const request = requestOf(paths, options, environment);
  const checked = paths.length > 0 ? namedPaths(paths, environment) : [environment.cwd];
  const format = await FORMATS[options.json ? 'json' : (options.format ?? 'pretty')]();
  const show = async (result: CheckResult): Promise<void> => {
    const report = await reportOf(result, checked, options, environment);
    format(report, terminal);
    terminal.exitCode = exitCodeOf(report, options, terminal);
  };
  if (options.watch) await (await import('./watch')).watch(checked, environment, terminal, show);
  else await show(await check(request, environment));
}

export function addCheckCommand(program: Command, terminal: Terminal): void {
  const say = (en: string, zh: string): string => terminal.say(t(en, zh));
  program
    .command('check')
    .description(say('Report what is wrong in the files of all three families.', '报告三类文件中的问题。'))
    .argument('[PATH...]', say('files or folders; the working directory by default', '文件或目录；默认为当前目录'))
    .addOption(
      new Option(
        '--format <FORMAT>',
        say('pretty (the default), json, sarif or github', 'pretty（默认）、json、sarif 或 github'),
      ).choices(Object.keys(FORMATS)),
    )
    .addOption(new Option('--json', say('the same as --format json', '同 --format json')).conflicts('format'))
    .option('--fix', say('apply the safe fixes, then report what remains', '应用安全修复，然后报告剩余问题'))
    .option('--fix-unsafe', say('also apply fixes that may change the meaning', '同时应用可能改变原意的修复'))
    .option('--max-warnings <N>', say('fail with more warnings than this', '警告超过此数量时失败'))
    .addOption(
      new Option('--watch', say('check again whenever a file changes', '文件变化时重新检查')).conflicts([
        'fix',
        'fixUnsafe',
        'updateBaseline',
        'as',
      ]),
    )
    .option('--baseline <FILE>', say('report only findings that this file does not hold', '只报告基线文件之外的新问题'))
    .option('--update-baseline', say('accept the current findings into the baseline', '把当前的问题记入基线'))
    .option(
      '--as <ROLE>',
      say(
        "also hold git's changes against what this CSF role may write: owner, cos or dev",
        '同时按 CSF 角色的写权限检查 git 变更：owner、cos 或 dev',
      ),
    )
    .addOption(
      new Option(
        '--staged',
        say('with --as: check what is staged, not the working files', '与 --as 同用：检查暂存区，而不是工作区'),
      ).conflicts('since'),
    )
    .option('--since <REF>', say('with --as: the commits after REF', '与 --as 同用：检查 REF 之后的提交'))
    .option(
      '--root <DIR>',
      say(
        'with --as: the CSF root that judges the files outside every root',
        '与 --as 同用：由哪个 CSF 根目录判定各根目录之外的文件',
      ),
    )
    .action((paths: string[], options: Options) => run(paths, options, terminal));
}
