import type * as TS from 'typescript';
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { isOneOf } from '../../core/values';
import { replace, type FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import { wrap, wrapperFor } from '../edits/wrap';
import type { Profile } from '../model/profile';
import { elementsOf, type Element } from '../model/prompt';
import { returnedBy, unwrapped } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { functionOf, typeOf, type Value } from '../model/values';
import { PLAN_KEYS } from '../upstream/definition';
import { NODES, standsIn } from '../upstream/nodes';
import { soundProfile } from './checkers';
import { example } from './examples';

/** The values that a returned expression may have, through `?:` and `await`. */
function outcomesOf(profile: Profile, member: string): { written: TS.Node; value: Value }[] {
  const owner = functionOf(profile.member(member)?.value);
  const pending: TS.Node[] = owner ? returnedBy(owner) : [];
  const outcomes: { written: TS.Node; value: Value }[] = [];
  for (const expression of pending) {
    const written = unwrapped(expression);
    if (ts.isConditionalExpression(written)) pending.push(written.whenTrue, written.whenFalse);
    else if (ts.isAwaitExpression(written)) pending.push(written.expression);
    else outcomes.push({ written, value: profile.resolve(written) });
  }
  return outcomes;
}

function wrapInRoot(profile: Profile, written: TS.Node, element: Element | undefined): FileEdit[] {
  if (!sourceOf(written).path.endsWith('x')) return [];
  if (ts.isJsxFragment(written)) {
    const importer = new Importer(profile, written);
    const root = importer.name('ProfilePrompt');
    const opening = profile.span(written.openingFragment);
    const closing = profile.span(written.closingFragment);
    return [replace(opening, `<${root}>`), replace(closing, `</${root}>`), ...importer.edits()];
  }
  const span = profile.span(written);
  const inBraces = element?.node !== written;
  if (element?.name && standsIn(NODES[element.name], 'root'))
    return wrap(profile, written, span, ['ProfilePrompt'], inBraces);
  const section = wrapperFor(element?.name, 'root');
  return section ? wrap(profile, written, span, ['ProfilePrompt', section], inBraces) : [];
}

export const returnValue = defineRule({
  id: 'profile/return-value',
  severity: 'error',
  summary: t('`context` or `prepare` returns the wrong thing.', '`context` 或 `prepare` 的返回值不对。'),
  explanation: t(
    '`context` returns a `<ProfilePrompt>`. `prepare` returns a plain plan, with only the keys that the host knows. What a helper function returns is not judged.',
    '`context` 应返回 `<ProfilePrompt>`；`prepare` 应返回普通的计划对象，且只含宿主认识的键。辅助函数的返回值不作判断。',
  ),
  messages: {
    context: t(
      'context must return <ProfilePrompt>, but this is {found}. Wrap it.',
      'context 必须返回 <ProfilePrompt>，此处却是{found}。请把它包裹起来。',
    ),
    plan: t(
      'context must return <ProfilePrompt>, but this is an object. To return a plan, rename context to prepare.',
      'context 必须返回 <ProfilePrompt>，此处却是对象。若要返回计划对象，请把 context 改名为 prepare。',
    ),
    jsx: t(
      'prepare must return a plain plan, but this is JSX. Rename prepare to context.',
      'prepare 必须返回普通的计划对象，此处却是 JSX。请把 prepare 改名为 context。',
    ),
    key: t(
      'NeuroBook refuses a plan with the key "{name}". Use only {keys}.{hint}',
      'NeuroBook 会拒绝含有键“{name}”的计划。只能使用 {keys}。{hint}',
    ),
  },
  fix: { safety: 'unsafe', description: t('Wrap it in `<ProfilePrompt>`.', '用 `<ProfilePrompt>` 包裹。') },
  example: example({ members: { context: '() => "Review the chapter."' } }),
  on: soundProfile,
  check({ profile }, report) {
    for (const { written, value } of outcomesOf(profile, 'context')) {
      const element = elementsOf(profile).get(value.node);
      if (value.kind === 'object') report({ ...profile.at(value.node), message: 'plan' });
      const isStray = element?.name !== undefined && element.name !== 'ProfilePrompt';
      if (!isStray && typeOf(value) !== 'string') continue;
      const found = element ? t(`<${element.name}>`, ` <${element.name}>`) : t('a string', '字符串');
      const fix = unsafe(
        t('Wrap in <ProfilePrompt>', '用 <ProfilePrompt> 包裹'),
        ...wrapInRoot(profile, written, element),
      );
      report({ ...profile.at(value.node), message: 'context', values: { found }, fixes: [fix] });
    }
    for (const { value } of outcomesOf(profile, 'prepare')) {
      if (value.kind === 'jsx') report({ ...profile.at(value.node), message: 'jsx' });
      for (const { name, key } of value.kind === 'object' ? value.properties.values() : []) {
        if (isOneOf(PLAN_KEYS, name)) continue;
        report({
          ...profile.at(key),
          message: 'key',
          values: { name, keys: listOf(PLAN_KEYS), hint: didYouMean(nearest(name, PLAN_KEYS)) },
        });
      }
    }
  },
});
