/** What a reader should know of a profile, its helpers included. */
import type * as TS from 'typescript';
import { t, type Text } from '../../../core/language';
import { ts } from '../../../core/runtime/libraries';
import { rowOf } from '../../../core/values';
import type { Profile } from '../../model/profile';
import { nodesNamed } from '../../model/prompt';
import { shapeOf, shapeText } from '../../model/shapes';
import { isRelative } from '../../model/syntax/modules';
import { sourceOf, type FileSpan, type Source } from '../../model/syntax/source';
import { toolsetOf } from '../../model/toolset';
import { given, itemsOf, objectOf, stringOf, valueAt, type Value } from '../../model/values';
import { SCHEMA_MEMBERS } from '../../upstream/definition';
import { MODULES } from '../../upstream/modules';
import { toolUses, type ToolUse } from '../boundTools';

/** The globals through which code reaches the computer or the network with no import. */
const POWERFUL_GLOBALS = new Set('process Bun Deno fetch WebSocket eval Function require global globalThis'.split(' '));

export interface Fact {
  readonly span: Pick<FileSpan, 'path' | 'start'>;
  readonly subject: string;
  readonly note?: Text | string;
  readonly isRisk?: boolean;
}

/** A profile and all its helpers, including those that do not parse, which are read as far as possible. */
export function filesOf(profile: Profile): Source[] {
  return [profile, ...profile.helpers.all];
}

export function toolItems(profile: Profile, isListed: (tool: ToolUse) => boolean): Fact[] {
  const unknown = t('Not one of the builtin tools: it may do anything.', '不是内置工具，可能执行任何操作。');
  return toolUses(profile)
    .filter(isListed)
    .map(({ key, span, info }) => ({ span, subject: key, note: info?.description ?? unknown, isRisk: !info }));
}

export function unseenTools(profile: Profile): Fact[] {
  const note = t(
    'There may be more tools, which only running the file would show.',
    '可能还有其他工具，只有运行文件才能得知。',
  );
  return toolsetOf(profile).open
    ? [{ span: profile.span(profile.member('tools')?.key ?? profile.tree), subject: 'tools', note }]
    : [];
}

export function schemaItems(profile: Profile): Fact[] {
  return SCHEMA_MEMBERS.flatMap((name) => {
    const member = profile.member(name);
    return member ? { span: profile.span(member.key), subject: `${name}: ${shapeText(shapeOf(member.value), 3)}` } : [];
  });
}

function aboutImport(profile: Profile, specifier: TS.StringLiteralLike): Pick<Fact, 'note' | 'isRisk'> {
  if (rowOf(MODULES, specifier.text)) return { note: t('The profile SDK.', 'Profile SDK。') };
  if (profile.helpers.isFollowed(specifier))
    return { note: t('A helper file, which this review covers.', '辅助文件，已包含在本页中。') };
  const note = isRelative(specifier.text)
    ? t(
        "The author's code, which this review does not cover. Read that file too.",
        '作者的其他代码，本页未涵盖，请一并阅读。',
      )
    : t('Outside the SDK. It runs with your rights.', '不属于 SDK，以你的权限运行。');
  return { note, isRisk: true };
}

/** What one file reaches: each module once, then each powerful global, then each import of a computed name. */
function importsOf(profile: Profile, source: Source): Fact[] {
  const facts = new Map<string, Fact>();
  const add = (node: TS.Node, subject: string, about: Pick<Fact, 'note' | 'isRisk'>): void => {
    if (!facts.has(subject)) facts.set(subject, { span: source.span(node), subject, ...about });
  };
  for (const { specifier } of source.imports) add(specifier, `"${specifier.text}"`, aboutImport(profile, specifier));
  for (const use of source.uses.filter((each) => POWERFUL_GLOBALS.has(each.text) && !source.bindingOf(each))) {
    add(use, use.text, {
      note: t('A global that reaches outside the profile.', '可访问 Profile 之外资源的全局对象。'),
      isRisk: true,
    });
  }
  for (const call of source.calls.filter(({ expression }) => expression.kind === ts.SyntaxKind.ImportKeyword)) {
    if (call.arguments[0] && ts.isStringLiteralLike(call.arguments[0])) continue;
    add(call, source.text(call), {
      note: t('Loads a module whose name is computed.', '加载名称由计算得出的模块。'),
      isRisk: true,
    });
  }
  return [...facts.values()];
}

export function importItems(profile: Profile): Fact[] {
  return filesOf(profile).flatMap((source) => importsOf(profile, source));
}

export function fileItems(profile: Profile): Fact[] {
  return nodesNamed(profile, 'Import').map(({ props, node }) => {
    const path = given(props, 'path');
    return {
      span: profile.span(node),
      subject: stringOf(path?.value) ?? (path ? `{${profile.text(path.expression)}}` : '…'),
    };
  });
}

/** Code that the host calls beside the prompt: hooks, home callbacks, sidecars and the author's own tools. */
export function hookItems(profile: Profile): Fact[] {
  const named = (value: Value, name: string, note: Text | string): Fact => {
    const span = profile.headSpan(value.node);
    return { span, subject: stringOf(valueAt(value, name)) ?? sourceOf(value.node).file.slice(span), note };
  };
  const listed = (list: Value | undefined): Value[] =>
    list?.kind === 'array' ? itemsOf(list).map(({ value }) => value) : list ? [list] : [];
  const [runtime, home, sidecars] = ['runtime', 'home', 'sidecars'].map((name) => profile.member(name)?.value);
  const hook = (value: Value): Fact => {
    const stage = stringOf(valueAt(value, 'stage'));
    return named(value, 'name', stage === undefined ? 'hook' : `hook: ${stage}`);
  };
  const homeNote = t("Works on the profile's home folder.", '操作该 Profile 的 home 目录。');
  const callbacks = objectOf(home)?.properties.values();
  const ownTools = profile.callsOf('defineProfileTool');
  return [
    ...listed(valueAt(runtime, 'hooks') ?? runtime).map(hook),
    ...(callbacks
      ? [...callbacks].map(({ name, key }) => ({ span: profile.span(key), subject: `home.${name}`, note: homeNote }))
      : listed(home).map((value) => named(value, 'name', homeNote))),
    ...listed(sidecars).map((value) => named(value, 'name', 'sidecar')),
    ...[...new Set(ownTools)].map((tool) =>
      named(tool.items[0]?.value ?? tool, 'key', t("The author's own tool.", '作者自定义的工具。')),
    ),
  ];
}
