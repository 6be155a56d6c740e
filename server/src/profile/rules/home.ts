/** What a profile does with its home, the folder of resources that users edit. */
import type * as TS from 'typescript';
import { t } from '../../core/language';
import { defineRule, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { setString } from '../edits/code';
import { contextParametersOf, memberAccessOn, parameterAt, readsOf } from '../model/context';
import type { Profile } from '../model/profile';
import { accessedName, callOf, isWithin, wrapped, type FunctionNode } from '../model/syntax/nodes';
import type { Binding } from '../model/syntax/scopes';
import { functionOf, isLiteral, stringOf, valueAt } from '../model/values';
import { homeSegments } from '../upstream/paths';
import { soundProfile } from './checkers';
import { example, type Sample } from './examples';

const CALLBACKS = ['init', 'upgrade', 'reset'];
const WRITERS = ['writeText', 'writeJson', 'move'];
const TAKE_PATH = [...WRITERS, 'readText', 'readJson', 'exists', 'remove'];

function callback(profile: Profile, name: string): FunctionNode | undefined {
  return functionOf(valueAt(profile.member('home')?.value, name));
}

/** Each `PARAM.home.METHOD(...)`. */
function homeCallsOn(parameter: Binding | undefined): { method: string; call: TS.CallExpression }[] {
  return (parameter ? readsOf(parameter, ['home']) : []).flatMap((home) => {
    const access = memberAccessOn(home);
    const call = access && callOf(access);
    return call ? [{ method: accessedName(access)?.text ?? '', call }] : [];
  });
}

const inCallback = (name: string, statement: string): Sample => ({
  members: { home: `defineProfileHome({\n  async ${name}(ctx) {\n    await ctx.home.${statement};\n  },\n})` },
});

export const homePath = defineRule({
  id: 'profile/home-path',
  severity: 'error',
  summary: t("A path does not stay inside the profile's home.", '路径超出了 Profile 的 home。'),
  explanation: t(
    'The methods of `ctx.home` throw on a path that is empty, or has a `.`, `..` or empty segment. Slashes at its ends are ignored.',
    '路径为空，或含有 `.`、`..`、空段时，`ctx.home` 的方法会抛出异常。首尾的斜杠会被忽略。',
  ),
  messages: {
    found: t(
      '{method} throws on the path "{path}". Write one inside the home, such as "notes/a.md", without ".", ".." or empty segments.',
      '{method} 遇到路径“{path}”会抛出异常。请写 home 内的路径（如“notes/a.md”），不要含“.”、“..”或空段。',
    ),
  },
  example: example(inCallback('init', 'writeText("../notes.md", "")'), inCallback('init', 'writeText("notes.md", "")')),
  on: soundProfile,
  check({ profile }, report) {
    const callbacks = CALLBACKS.flatMap((name) => callback(profile, name) ?? []);
    const parameters = [
      ...callbacks.map((owner) => parameterAt(profile, owner)),
      ...contextParametersOf(profile).certain,
    ];
    for (const { method, call } of parameters.flatMap(homeCallsOn)) {
      const value = TAKE_PATH.includes(method) && call.arguments[0] ? profile.resolve(call.arguments[0]) : undefined;
      const path = stringOf(value);
      if (value && path !== undefined && !homeSegments(path))
        report({ ...profile.at(value.node), message: 'found', values: { method, path } });
    }
  },
});

/** Whether a node runs when `owner` does: it is in the body, or in a callback that is passed to a call there. */
function runsWith(owner: FunctionNode, node: TS.Node): boolean {
  const isOwnFunction = (each: TS.Node): boolean =>
    each === owner || (ts.isFunctionLike(each) && !ts.isCallExpression(wrapped(each).parent));
  return ts.findAncestor(node, isOwnFunction) === owner;
}

export const homeOverwrite = defineRule({
  id: 'profile/home-overwrite',
  severity: 'warning',
  summary: t("An upgrade destroys users' edits to the home.", '升级会破坏用户对 home 的修改。'),
  explanation: t(
    '`upgrade` runs by itself for every user when the version rises. It should only add files, as the default mode `"create"` does. Clearing and overwriting belong in `reset`, which a user asks for.',
    '版本号提高后，`upgrade` 会为每个用户自动运行，因此只应新增文件（默认模式 `"create"` 即是如此）。清空和覆盖应放在由用户主动触发的 `reset` 中。',
  ),
  messages: {
    clear: t(
      'clear() in upgrade deletes everything that users wrote in the home. Leave that to reset.',
      '在 upgrade 中调用 clear() 会删除用户写在 home 中的所有内容。请留给 reset 处理。',
    ),
    overwrite: t(
      'Mode "overwrite" in upgrade replaces a file that users may have edited. Use "create", which keeps it.',
      '在 upgrade 中使用 "overwrite" 会替换用户可能改过的文件。请改用会保留它的 "create"。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Use the mode `"create"`.', '改用 `"create"` 模式。') },
  example: example(
    inCallback('upgrade', 'writeText("persona.md", "Calm.", {mode: "overwrite"})'),
    inCallback('upgrade', 'writeText("persona.md", "Calm.", {mode: "create"})'),
  ),
  on: soundProfile,
  check({ profile }, report) {
    const upgrade = callback(profile, 'upgrade');
    if (!upgrade) return;
    for (const { method, call } of homeCallsOn(parameterAt(profile, upgrade))) {
      if (!runsWith(upgrade, call)) continue;
      if (method === 'clear') report({ ...profile.at(call), message: 'clear' });
      const options = WRITERS.includes(method) ? call.arguments[2] : undefined;
      const mode = options && valueAt(profile.resolve(options), 'mode');
      if (!mode || !isLiteral(mode, 'overwrite')) continue;
      // Options that stand elsewhere may be shared with `reset`, which must go on overwriting.
      const isOwn = isWithin(mode.node, call);
      const fix = isOwn
        ? unsafe(t('Use "create"', '改用 "create"'), setString(profile, mode.node, 'create'))
        : undefined;
      report({ ...profile.at(call), message: 'overwrite', fixes: [fix] });
    }
  },
});
