/** What a load asks for. The command line's section flags and MCP's selectors come to the same. */
import { Type, type Static } from '@sinclair/typebox';
import { Refusal, WrongCall } from '../../../core/errors';
import { t } from '../../../core/language';
import { isProfileFileName } from '../../model/layout/places';
import { isMarkdownName } from '../../upstream/names';
import { fullReadReason } from '../planning/request';
import { Binding } from '../ownFile';
import { parseAs } from '../stored/store';
import { BUDGET_RANGE, DEFAULT_BUDGET, FULL_READ_BUDGET } from './budget';
import type { SectionSelector } from './sectionLoad';

const Bytes = Type.Optional(Type.Integer(BUDGET_RANGE));
const Confidence = Type.Optional(Type.Number({ minimum: 0, maximum: 1 }));
const Flag = Type.Optional(Type.Boolean());
const Strings = Type.Optional(Type.Array(Type.String()));

const Selector = Type.Object(
  {
    file: Type.String(),
    headingQueries: Strings,
    requiredQueries: Strings,
    includePreamble: Flag,
    includeDescendants: Flag,
    maxBytes: Bytes,
    boundedOnly: Flag,
    confidence: Confidence,
  },
  { additionalProperties: false },
);
type Selector = Static<typeof Selector>;

export const LoadInput = Type.Object({
  files: Strings,
  project: Type.Optional(Type.String()),
  plan: Type.Optional(Type.String()),
  /** Any object or JSON string is accepted here, because a malformed binding has a refusal code of its own. */
  contextBinding: Type.Optional(Type.Union([Type.Object({}, { additionalProperties: true }), Type.String()])),
  unbound: Flag,
  maxBytes: Bytes,
  full: Flag,
  reason: Type.Optional(Type.String()),
  section: Strings,
  optionalSection: Strings,
  sectionSelectors: Type.Optional(Type.Array(Selector)),
  sectionBytes: Bytes,
  preamble: Flag,
  descendants: Flag,
  bounded: Flag,
  confidence: Confidence,
});
export type LoadInput = Static<typeof LoadInput>;

export interface LoadRequest {
  readonly project: string | undefined;
  readonly planId: string | undefined;
  readonly binding: Binding | undefined;
  readonly isUnbound: boolean;
  readonly isFull: boolean;
  /** The files asked for by name, without those that only a selector names. */
  readonly files: readonly string[];
  readonly selectors: ReadonlyMap<string, SectionSelector>;
  readonly isBounded: boolean;
  readonly maxBytes: number;
}

/** Parses `FILE#HEADING`. Either part may hold a `#` of its own. */
function selectorOfFlag(text: string, key: 'headingQueries' | 'requiredQueries'): Selector {
  const extension = /\.md#/i.exec(text);
  const at = extension ? extension.index + '.md'.length : `${text}#`.indexOf('#');
  return { file: text.slice(0, at), [key]: [text.slice(at + 1)] };
}

/** Joins the selectors into one per file. What a selector leaves out comes from the flags. */
function joinSelectors(selectors: readonly Selector[], input: LoadInput): Map<string, SectionSelector> {
  const joined = new Map<string, SectionSelector>();
  for (const { file, headingQueries = [], requiredQueries = [], ...options } of selectors) {
    const earlier = joined.get(file);
    const required = new Map(earlier?.queries.map((each) => [each.query, each.required]));
    for (const query of headingQueries) required.set(query.trim(), required.get(query.trim()) ?? false);
    for (const query of requiredQueries) required.set(query.trim(), true);
    joined.set(file, {
      queries: [...required].map(([query, isRequired]) => ({ query, required: isRequired })),
      preamble: options.includePreamble ?? earlier?.preamble ?? input.preamble ?? false,
      descendants: options.includeDescendants ?? earlier?.descendants ?? input.descendants ?? false,
      maxBytes: options.maxBytes ?? earlier?.maxBytes ?? input.sectionBytes ?? Infinity,
      bounded: options.boundedOnly ?? earlier?.bounded ?? input.bounded ?? false,
      confidence: options.confidence ?? earlier?.confidence ?? input.confidence ?? 1,
    });
  }
  return joined;
}

function bindingOf(given: object | string): Binding {
  const binding = parseAs(Binding, typeof given === 'string' ? given : JSON.stringify(given));
  if (binding && Object.values(binding).every((value) => value.trim() !== '')) return binding;
  const keys = Object.keys(Binding.properties).join(', ');
  throw new Refusal(
    'CONTEXT_BINDING_INVALID',
    t(
      `The binding must be a ContextReadBindingV1 with exactly these non-empty strings: ${keys}. Pass the plan's contextBinding unchanged.`,
      `绑定必须是 ContextReadBindingV1，且恰好包含这些非空字符串：${keys}。请原样传入计划的 contextBinding。`,
    ),
  );
}

/** Turns the input into a request. It refuses at the first fault that can be found without reading a file. */
export function loadRequestOf(input: LoadInput): LoadRequest {
  const { plan, contextBinding, unbound = false } = input;
  if ([plan !== undefined, contextBinding !== undefined, unbound].filter(Boolean).length > 1) {
    throw new WrongCall(
      t('Give only one of a plan, a binding and "unbound".', '计划、绑定和“unbound”只能给出其中一个。'),
    ).withFlags('--plan ID | --binding JSON | --unbound');
  }
  const selectors = joinSelectors(
    [
      ...(input.section ?? []).map((text) => selectorOfFlag(text, 'requiredQueries')),
      ...(input.optionalSection ?? []).map((text) => selectorOfFlag(text, 'headingQueries')),
      ...(input.sectionSelectors ?? []),
    ],
    input,
  );
  const files = input.files ?? [];
  const invalid = [...files, ...selectors.keys()].find((name) => /[\\/]/.test(name) || !isProfileFileName(name));
  if (invalid !== undefined) {
    throw new Refusal(
      'PROFILE_FILE_INVALID',
      t(
        `"${invalid}" is no profile file. Give the name alone, of a .md file, config.json or config.local.json.`,
        `“${invalid}”不是 Profile 文件。请只给出文件名：.md 文件、config.json 或 config.local.json。`,
      ),
    );
  }
  const isFull = fullReadReason(input, 'PROFILE_FULL_REASON_REQUIRED') !== undefined;
  const binding = contextBinding === undefined ? undefined : bindingOf(contextBinding);
  return {
    project: input.project,
    planId: plan ?? binding?.planId,
    binding,
    isUnbound: unbound,
    isFull,
    files,
    selectors,
    isBounded: input.bounded === true || [...selectors.values()].some(({ bounded }) => bounded),
    maxBytes: input.maxBytes ?? (isFull ? FULL_READ_BUDGET : DEFAULT_BUDGET),
  };
}

export function requireSoundSelectors({ selectors }: LoadRequest): void {
  for (const [file, { queries }] of selectors) {
    if (isMarkdownName(file) && queries.length > 0 && queries.every(({ query }) => query !== '')) continue;
    throw new Refusal(
      'PROFILE_SECTION_SELECTOR_INVALID',
      t(
        `The section selector for ${file} needs a Markdown file and a heading. Write FILE.md#HEADING.`,
        `${file} 的章节选择器需要 Markdown 文件和标题。请写作 FILE.md#标题。`,
      ),
    );
  }
}
