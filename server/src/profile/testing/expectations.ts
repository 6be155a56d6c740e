/** Compares a rendered prompt with what a test expects, apart from its snapshot. */
import { compose, listOf, t, type Text } from '../../core/language';
import { compareStrings } from '../../core/paths';
import type { ProfilePreview } from '../runner/api';
import { partsOf } from '../runner/preview/parts';
import type { ProfileTestFailure } from './api';
import type { Expectations } from './schema';

export interface Miss extends Pick<ProfileTestFailure, 'expect' | 'diff' | 'texts'> {
  readonly message: Text;
}

function textMisses({ contains = [], omits = [] }: Expectations, preview: ProfilePreview): Miss[] {
  const parts = partsOf(preview);
  const holderOf = (wanted: string): string | undefined =>
    parts.find(({ text }) => text.includes(wanted.replaceAll('\r\n', '\n')))?.title;
  const absent = contains.filter((text) => holderOf(text) === undefined).map((text) => JSON.stringify(text));
  return [
    ...absent.map((quoted): Miss => ({
      expect: 'contains',
      message: t(`The prompt does not contain ${quoted}.`, `提示词中没有 ${quoted}。`),
    })),
    ...omits.flatMap((text): Miss[] => {
      const holder = holderOf(text);
      const quoted = JSON.stringify(text);
      const message = t(`The prompt contains ${quoted} (${holder}).`, `提示词中出现了 ${quoted}（${holder}）。`);
      return holder === undefined ? [] : [{ expect: 'omits', message }];
    }),
  ];
}

function tokenMisses({ maxTokens }: Expectations, { tokens }: ProfilePreview): Miss[] {
  if (maxTokens === undefined || tokens <= maxTokens) return [];
  const message = t(
    `The prompt has ${tokens} tokens, and may have at most ${maxTokens}.`,
    `提示词有 ${tokens} token，超过了上限 ${maxTokens}。`,
  );
  return [{ expect: 'maxTokens', message }];
}

function toolMisses({ tools: wanted }: Expectations, { tools }: ProfilePreview): Miss[] {
  if (!wanted) return [];
  const executable = tools.filter((tool) => tool.executable).map(({ key }) => key);
  const sentence = (label: Text, keys: readonly string[]): Text[] => {
    const { en, zh } = listOf(keys.toSorted(compareStrings));
    return keys.length === 0 ? [] : [t(` ${label.en}: ${en}.`, `${label.zh}：${zh}。`)];
  };
  const sentences = [
    ...sentence(
      t('Not expected', '多出'),
      executable.filter((key) => !wanted.includes(key)),
    ),
    ...sentence(
      t('Missing', '缺少'),
      wanted.filter((key) => !executable.includes(key)),
    ),
  ];
  if (sentences.length === 0) return [];
  const head = t('The tools that may be executed differ.', '可执行的工具与期望不符。');
  return [{ expect: 'tools', message: compose((say) => [head, ...sentences].map(say).join('')) }];
}

export function missesOf(expectations: Expectations, preview: ProfilePreview): Miss[] {
  return [textMisses, tokenMisses, toolMisses].flatMap((check) => check(expectations, preview));
}
