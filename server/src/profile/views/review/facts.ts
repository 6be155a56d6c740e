/** What a reader should know of a profile, as Markdown list items. */
import type * as TS from 'typescript';
import { compose, t, type Text } from '../../../core/language';
import { ts } from '../../../core/runtime/libraries';
import type { Span } from '../../../core/text/textFile';
import { rowOf } from '../../../core/values';
import type { Profile } from '../../model/profile';
import { nodesNamed } from '../../model/prompt';
import { shapeOf, shapeText } from '../../model/shapes';
import { isRelative } from '../../model/syntax/modules';
import { sourceOf } from '../../model/syntax/source';
import { toolsetOf } from '../../model/toolset';
import { given, isCallOf, itemsOf, objectOf, stringOf, valueAt, type Value } from '../../model/values';
import { SCHEMA_MEMBERS } from '../../upstream/definition';
import { MODULES } from '../../upstream/modules';
import { toolUses, type ToolUse } from '../boundTools';
import { lineOf, quoted } from './quoting';

/** Through these, code reaches the computer or the network with no import. */
const POWERFUL_GLOBALS = new Set('process Bun Deno fetch WebSocket eval Function require global globalThis'.split(' '));

function item(profile: Profile, span: Span, subject: string, note: Text | string = ''): Text {
  return compose((say) => `- ${[quoted(subject), say(lineOf(profile, span)), say(note)].filter(Boolean).join(' · ')}`);
}

export function toolItems(profile: Profile, isListed: (tool: ToolUse) => boolean): Text[] {
  const unknown = t('Not one of the builtin tools: it may do anything.', '不是内置工具，可能执行任何操作。');
  return toolUses(profile)
    .filter(isListed)
    .map(({ key, span, info }) => item(profile, span, key, info?.description ?? unknown));
}

export function unseenTools(profile: Profile): Text[] {
  const note = t(
    'There may be more tools, which only running the file would show.',
    '可能还有其他工具，只有运行文件才能得知。',
  );
  return toolsetOf(profile).open
    ? [item(profile, profile.span(profile.member('tools')?.key ?? profile.tree), 'tools', note)]
    : [];
}

export function schemaItems(profile: Profile): Text[] {
  return SCHEMA_MEMBERS.flatMap((name) => {
    const member = profile.member(name);
    return member ? item(profile, profile.span(member.key), `${name}: ${shapeText(shapeOf(member.value), 3)}`) : [];
  });
}

function importNote(specifier: string): Text {
  if (rowOf(MODULES, specifier)) return t('The profile SDK.', 'Profile SDK。');
  return isRelative(specifier)
    ? t("**The author's code. Read that file too.**", '**作者的其他代码**，请一并阅读。')
    : t('**Outside the SDK.** It runs with your rights.', '**不属于 SDK**，以你的权限运行。');
}

/** Each module once, then each global that reaches outside, then each import whose name is computed. */
export function importItems(profile: Profile): Text[] {
  const items = new Map<string, Text>();
  const add = (node: TS.Node, subject: string, note: Text): void => {
    if (!items.has(subject)) items.set(subject, item(profile, profile.span(node), subject, note));
  };
  for (const { specifier } of profile.imports) add(specifier, `"${specifier.text}"`, importNote(specifier.text));
  for (const use of profile.uses.filter((each) => POWERFUL_GLOBALS.has(each.text) && !profile.bindingOf(each))) {
    add(use, use.text, t('**A global that reaches outside the profile.**', '**可访问 Profile 之外资源的全局对象**。'));
  }
  for (const call of profile.calls.filter(({ expression }) => expression.kind === ts.SyntaxKind.ImportKeyword)) {
    if (call.arguments[0] && ts.isStringLiteralLike(call.arguments[0])) continue;
    add(call, profile.text(call), t('**Loads a module whose name is computed.**', '**加载名称由计算得出的模块**。'));
  }
  return [...items.values()];
}

export function fileItems(profile: Profile): Text[] {
  return nodesNamed(profile, 'Import').map(({ props, tag }) => {
    const path = given(props, 'path');
    return item(profile, tag, stringOf(path?.value) ?? (path ? `{${profile.text(path.expression)}}` : '…'));
  });
}

/** Code that the host calls beside the prompt: hooks, home callbacks, sidecars and the author's own tools. */
export function hookItems(profile: Profile): Text[] {
  const named = (value: Value, name: string, note: Text | string): Text => {
    const span = profile.headSpan(value.node);
    return item(profile, span, stringOf(valueAt(value, name)) ?? sourceOf(value.node).file.slice(span), note);
  };
  const listed = (list: Value | undefined): Value[] =>
    list?.kind === 'array' ? itemsOf(list).map(({ value }) => value) : list ? [list] : [];
  const [runtime, home, sidecars] = ['runtime', 'home', 'sidecars'].map((name) => profile.member(name)?.value);
  const hook = (value: Value): Text => {
    const stage = stringOf(valueAt(value, 'stage'));
    return named(value, 'name', stage === undefined ? 'hook' : `hook ${quoted(stage)}`);
  };
  const homeNote = t("Works on the profile's home folder.", '操作该 Profile 的 home 目录。');
  const callbacks = objectOf(home)?.properties.values();
  const ownTools = profile.calls
    .map((call) => profile.resolve(call))
    .filter((value) => isCallOf(value, 'defineProfileTool'));
  return [
    ...listed(valueAt(runtime, 'hooks') ?? runtime).map(hook),
    ...(callbacks
      ? [...callbacks].map(({ name, key }) => item(profile, profile.span(key), `home.${name}`, homeNote))
      : listed(home).map((value) => named(value, 'name', homeNote))),
    ...listed(sidecars).map((value) => named(value, 'name', 'sidecar')),
    ...[...new Set(ownTools)].map((tool) =>
      named(tool.items[0]?.value ?? tool, 'key', t("The author's own tool.", '作者自定义的工具。')),
    ),
  ];
}
