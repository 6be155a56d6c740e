import type * as TS from 'typescript';
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule } from '../../core/rules/rule';
import { isNonBlank, isOneOf, rowOf } from '../../core/values';
import {
  given,
  isBadString,
  isNot,
  itemsOf,
  lacks,
  nonBlankStringOf,
  objectOf,
  stringOf,
  valueAt,
  type Item,
  type ObjectValue,
} from '../model/values';
import { BUILTIN_HOOKS, HOOK_STAGES, SESSION_HOOKS } from '../upstream/definition';
import { soundProfile } from './checkers';
import { example } from './examples';
import { excerpt, writtenValue } from './rule';

const BUILTINS = 'agentRuntimeBuiltins.';
const GROUPS = ['sessionRuntime', 'defaultSessionRuntime'];

/** The names of the hooks that a member of `agentRuntimeBuiltins` gives. */
function builtinHooksOf(sdkName: string): readonly string[] {
  const member = sdkName.startsWith(BUILTINS) ? sdkName.slice(BUILTINS.length) : '';
  if (GROUPS.includes(member)) return SESSION_HOOKS;
  return rowOf(BUILTIN_HOOKS, member) ? [member] : [];
}

/** Replaces each group of hooks, which is an entry with `hooks` of its own, by its members. */
function flattened(items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    const group = valueAt(item.value, 'hooks');
    return group ? itemsOf(group) : [item];
  });
}

const audit = (stage: string): { members: Record<string, string> } => ({
  members: {
    runtime: `{hooks: [agentRuntimeBuiltins.sessionRuntime(), {name: "audit", stage: "${stage}", run() {}}]}`,
  },
});

export const hook = defineRule({
  id: 'profile/hook',
  severity: 'error',
  summary: t('A runtime hook is not valid.', '运行时 hook 无效。'),
  explanation: t(
    'A hook is `{name, stage, run}` or a call of `agentRuntimeBuiltins.*`. Its name is not blank, and is unique within its stage. NeuroBook loads a hook with a wrong stage, and never runs it.',
    'hook 是 `{name, stage, run}` 或对 `agentRuntimeBuiltins.*` 的调用。名称不能为空，且在同一阶段内唯一。stage 写错的 hook 会被 NeuroBook 加载，但永远不会运行。',
  ),
  messages: {
    runtime: t(
      'runtime must have the form {hooks: [...]}, with an array of hooks.',
      'runtime 的形式必须是 {hooks: [...]}，其中是 hook 数组。',
    ),
    notHook: t(
      '{found} is no hook. Write an object with name, stage and run, or call a member of agentRuntimeBuiltins.',
      '{found} 不是 hook。请写一个含 name、stage 和 run 的对象，或调用 agentRuntimeBuiltins 的成员。',
    ),
    absent: t(
      'This hook has no {names}. A hook needs name, stage and run.',
      '此 hook 缺少 {names}。hook 需要 name、stage 和 run。',
    ),
    name: t("A hook's name must be a string that is not blank.", 'hook 的 name 必须是非空字符串。'),
    stage: t('{found} is no stage. Use one of {stages}.{hint}', '{found} 不是有效的阶段。请使用 {stages} 之一。{hint}'),
    run: t("A hook's run must be a function.", 'hook 的 run 必须是函数。'),
    repeated: t(
      'The stage {stage} already has a hook named "{name}". Rename or remove this one.',
      '{stage} 阶段已有名为“{name}”的 hook。请改名或删除此项。',
    ),
  },
  example: example(audit('afterTurn'), audit('settleRun')),
  on: soundProfile,
  check({ profile }, report) {
    const runtime = profile.member('runtime');
    if (!runtime) return;
    const object = objectOf(runtime.value);
    const list = valueAt(runtime.value, 'hooks');
    if (object ? lacks(object, 'hooks') : isNot(runtime.value, 'null'))
      report({ ...profile.at(writtenValue(runtime)), message: 'runtime' });
    if (list && isNot(list, 'array')) report({ ...profile.at(list.node), message: 'runtime' });

    const firstAt = new Map<string, TS.Node>();
    /** Takes a name in a stage, or reports a repeat and returns false. An object listed twice is marked in the list. */
    const claim = (stage: string, name: string, at: TS.Node, element: TS.Node): boolean => {
      const first = firstAt.get(`${stage} ${name}`);
      if (first) report({ ...profile.at(first === at ? element : at), message: 'repeated', values: { stage, name } });
      else firstAt.set(`${stage} ${name}`, at);
      return !first;
    };
    const checkObject = (value: ObjectValue, element: TS.Node): void => {
      const absent = ['name', 'stage', 'run'].filter((key) => lacks(value, key));
      if (absent.length > 0)
        report({ ...profile.at(value.node), message: 'absent', values: { names: listOf(absent) } });
      const name = given(value, 'name');
      const stage = given(value, 'stage');
      const run = given(value, 'run');
      const nameText = nonBlankStringOf(name?.value);
      const stageText = stringOf(stage?.value);
      if (name && isBadString(name.value, isNonBlank)) report({ ...profile.at(name.node), message: 'name' });
      if (run && isNot(run.value, 'function')) report({ ...profile.at(run.node), message: 'run' });
      if (stage && isBadString(stage.value, (text) => isOneOf(HOOK_STAGES, text))) {
        const hint = didYouMean(nearest(stageText ?? '', HOOK_STAGES));
        report({
          ...profile.at(stage.node),
          message: 'stage',
          values: { found: excerpt(profile, stage.value.node), stages: listOf(HOOK_STAGES), hint },
        });
      } else if (name && nameText !== undefined && stageText !== undefined)
        claim(stageText, nameText, name.node, element);
    };

    for (const { value, element } of flattened(itemsOf(list))) {
      const builtins = value.kind === 'call' || value.kind === 'sdk' ? builtinHooksOf(value.name) : [];
      if (value.kind === 'object') checkObject(value, element);
      else if (value.kind === 'call') {
        builtins.every((name) => claim(rowOf(BUILTIN_HOOKS, name) ?? '', `builtin.${name}`, element, element));
      } else if (builtins.length > 0 || isNot(value, 'object')) {
        report({ ...profile.at(element), message: 'notHook', values: { found: excerpt(profile, element) } });
      }
    }
  },
});
