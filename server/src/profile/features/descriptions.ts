/** The Markdown that hover and completion both show. */
import { compose, t, type Text } from '../../core/language';
import { code, codeBlock, plain } from '../../core/markdown/escape';
import { holdersOf } from '../model/prompt';
import { fieldText, type Field } from '../model/shapes';
import { GENERATIONS, hasName, STYLES } from '../upstream/generations';
import { NODES, type NodeName, type PropInfo } from '../upstream/nodes';
import type { ToolInfo } from '../upstream/tools';

/** Joins Markdown blocks, leaving out those that are absent. */
export function paragraphs(...blocks: (Text | string | undefined | false)[]): Text {
  return compose((say) => blocks.flatMap((block) => (block ? say(block) : [])).join('\n\n'));
}

/** Escapes `<` for Markdown. The tables' descriptions are plain text, and name tags in angle brackets. */
export function prose(text: Text): Text {
  return compose((say) => say(text).replaceAll('<', '\\<'));
}

export function codeList(names: readonly string[]): string {
  return names.map(code).join(', ');
}

/** Says which generations of NeuroBook have a node or a tool key. Undefined when all of them do. */
function onlyOn(name: string): Text | undefined {
  const titles = STYLES.filter((style) => hasName(style, name)).map((style) => GENERATIONS[style].title);
  if (titles.length === STYLES.length) return undefined;
  return t(`Only on ${titles.map(({ en }) => en).join(' and ')}.`, `仅${titles.map(({ zh }) => zh).join('和')}提供。`);
}

function placeText(name: NodeName): Text {
  const { places, direct } = NODES[name];
  if (places === 'any')
    return t('Stands anywhere, and its children stand in its place.', '可以放在任何位置，其子节点视同位于该位置。');
  if (places.length === 0) return t('Stands in no other node.', '不能放在其他节点中。');
  const holders = codeList(holdersOf(name));
  return direct
    ? t(`Stands directly in ${holders}.`, `必须直接位于 ${holders} 中。`)
    : t(`Stands in ${holders}.`, `位于 ${holders} 中。`);
}

function storedText(stored: boolean | undefined): Text | undefined {
  if (stored === undefined) return undefined;
  return stored
    ? t('**Stored** in the session.', '**会写入**会话。')
    : t('**Not stored** in the session.', '**不写入**会话。');
}

/** Describes a node. For a node that does not itself decide whether it is stored, pass what its place decides. */
export function describeNode(name: NodeName, stored = NODES[name].stored): Text {
  const { description, props } = NODES[name];
  const signature = Object.entries(props).map(([prop, { required }]) => ` ${prop}${required ? '' : '?'}`);
  return paragraphs(
    codeBlock(`<${name}${signature.join('')}>`),
    prose(description),
    placeText(name),
    storedText(stored),
    onlyOn(name),
  );
}

export function describeProp({ description, required, values }: PropInfo): Text {
  const listed = values && values.length > 1 && codeList(values);
  return paragraphs(
    prose(description),
    listed && t(`One of ${listed}.`, `可选值：${listed}。`),
    required && t('Required.', '必填。'),
  );
}

const EFFECTS: Readonly<Record<NonNullable<ToolInfo['effect']>, Text>> = {
  writes: t("It can change the user's data.", '它可以修改用户的数据。'),
  runs: t('It can run commands or other agents.', '它可以运行命令或其他 Agent。'),
  network: t('It reaches the web.', '它会访问网络。'),
};

export function describeTool({ key, description, effect }: ToolInfo): Text {
  const heading = t(`Tool key: ${code(key)}`, `工具 key：${code(key)}`);
  return paragraphs(heading, prose(description), effect && EFFECTS[effect], onlyOn(key));
}

export function describeField(name: string, field: Field): Text {
  return paragraphs(codeBlock(fieldText(name, field), 'typescript'), field.description && plain(field.description));
}
