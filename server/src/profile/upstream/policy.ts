/** Runtime policy: its fields, what each accepts, and how the six layers merge. */
import { t, type Text } from '../../core/language';
import { isNonBlank, isRecord, rowOf } from '../../core/values';

export interface ValueRule {
  /** What the rule accepts, as a noun phrase: "a number above 0". */
  readonly expected: Text;
  accepts(value: unknown): boolean;
}

export interface PolicyField {
  readonly description: Text;
  /** The default value. Null where the default is a text of the host's. */
  readonly default: unknown;
  /** The rule of a field with a plain value. A field has this or `kinds`. */
  readonly rule?: ValueRule;
  /** For a `{kind, value}` field: each kind with the rule of its value, or null when it takes none. */
  readonly kinds?: Readonly<Record<string, ValueRule | null>>;
}

const rule = (en: string, zh: string, accepts: ValueRule['accepts']): ValueRule => ({ expected: t(en, zh), accepts });
const isPositive = (value: unknown): value is number => Number.isFinite(value) && (value as number) > 0;

const FLAG = rule('true or false', 'true 或 false', (value) => typeof value === 'boolean');
const NON_BLANK = rule('a string that is not blank', '非空字符串', isNonBlank);
const POSITIVE = rule('a number above 0', '大于 0 的数', isPositive);
const COUNT = rule('an integer above 0', '大于 0 的整数', (value) => Number.isInteger(value) && isPositive(value));
const FRACTION = rule(
  'a fraction above 0 and at most 1, such as 0.8',
  '大于 0 且不超过 1 的小数，例如 0.8',
  (value) => isPositive(value) && value <= 1,
);

export const POLICY_GROUPS = ['summarizer', 'compaction', 'fileChangeNotice'] as const;
export type PolicyGroup = (typeof POLICY_GROUPS)[number];

export const POLICY: Readonly<Record<PolicyGroup, Readonly<Record<string, PolicyField>>>> = {
  summarizer: {
    enabled: {
      rule: FLAG,
      default: false,
      description: t('Whether sessions get a title and a summary.', '是否为会话生成标题和摘要。'),
    },
    profileKey: {
      rule: NON_BLANK,
      default: 'summarizer',
      description: t('The profile that writes them.', '负责生成摘要的 Profile。'),
    },
    trigger: {
      rule: rule('"afterInvocation"', '"afterInvocation"', (value) => value === 'afterInvocation'),
      default: 'afterInvocation',
      description: t('When it runs.', '触发时机。'),
    },
    interval: {
      kinds: { sourceInvocation: POSITIVE, dialogueContentTokens: POSITIVE },
      default: { kind: 'sourceInvocation', value: 16 },
      description: t(
        'How many invocations or tokens pass between summaries.',
        '两次摘要之间间隔的调用次数或 token 数。',
      ),
    },
    maxDialogueContentTokens: {
      rule: POSITIVE,
      default: 80000,
      description: t('The longest dialogue that is summarized.', '可生成摘要的对话 token 上限。'),
    },
  },
  compaction: {
    enabled: {
      rule: FLAG,
      default: true,
      description: t('Whether a long history is compacted.', '是否压缩过长的历史。'),
    },
    trigger: {
      kinds: { autoReserve: null, percent: FRACTION, tokens: COUNT },
      default: { kind: 'autoReserve' },
      description: t('How full the context is when compaction starts.', '上下文达到多少时开始压缩。'),
    },
    reserveTokens: {
      rule: COUNT,
      default: 25600,
      description: t('The tokens kept free in the context.', '上下文中预留的 token 数。'),
    },
    keepRecent: {
      kinds: { percent: FRACTION, tokens: COUNT },
      default: { kind: 'tokens', value: 24000 },
      description: t('How much recent history stays as it is.', '原样保留多少最近的历史。'),
    },
    prompt: {
      rule: NON_BLANK,
      default: null,
      description: t('The prompt that asks for the summary.', '用于压缩的提示词。'),
    },
    summaryPrefix: {
      rule: NON_BLANK,
      default: null,
      description: t('The text put before the summary.', '放在摘要之前的文本。'),
    },
  },
  fileChangeNotice: {
    diffMaxChars: {
      rule: rule(
        'an integer from 0 to 8192',
        '0 到 8192 的整数',
        (value) => value === 0 || (COUNT.accepts(value) && (value as number) <= 8192),
      ),
      default: 512,
      description: t('The longest diff that a notice quotes.', '文件变更通知中 diff 的最大字符数。'),
    },
  },
};

/** Marks a part of a policy that cannot be known without running the profile. It is never a fault. */
export const UNKNOWN_VALUE = Symbol('unknown');

export interface PolicyFault {
  /** The path to the innermost faulty property. For `missing`, to the property that is absent. */
  readonly path: readonly string[];
  readonly kind: 'unknown-key' | 'invalid' | 'missing';
  /** What was expected, as a noun phrase. For `unknown-key`, the keys that are allowed. */
  readonly expected: Text;
  /** The names that would be right, for an unknown key or a wrong `kind`. */
  readonly choices?: readonly string[];
}

type Check = (value: unknown, path: readonly string[]) => PolicyFault[];

function expectingOneOf(choices: readonly string[]): Pick<PolicyFault, 'expected' | 'choices'> {
  return { choices, expected: t(`one of ${choices.join(', ')}`, `${choices.join('、')} 之一`) };
}

function checkRule(valueRule: ValueRule): Check {
  return (value, path) => (valueRule.accepts(value) ? [] : [{ path, kind: 'invalid', expected: valueRule.expected }]);
}

function checkObject(checks: Readonly<Record<string, Check>>): Check {
  return (value, path) => {
    if (!isRecord(value)) return [{ path, kind: 'invalid', expected: t('an object', '对象') }];
    return Object.entries(value).flatMap(([key, inner]): PolicyFault[] => {
      const check = rowOf(checks, key);
      if (!check) return [{ path: [...path, key], kind: 'unknown-key', ...expectingOneOf(Object.keys(checks)) }];
      return inner === undefined || inner === UNKNOWN_VALUE ? [] : check(inner, [...path, key]);
    });
  };
}

function checkKinds(kinds: NonNullable<PolicyField['kinds']>): Check {
  const anything: Check = () => [];
  return (value, path) => {
    const loosely = checkObject({ kind: anything, value: anything });
    if (!isRecord(value) || value.kind === UNKNOWN_VALUE) return loosely(value, path);
    const valueRule = typeof value.kind === 'string' ? rowOf(kinds, value.kind) : undefined;
    if (valueRule === undefined) {
      const kind = value.kind === undefined ? 'missing' : 'invalid';
      return [{ path: [...path, 'kind'], kind, ...expectingOneOf(Object.keys(kinds)) }, ...loosely(value, path)];
    }
    if (valueRule === null) return checkObject({ kind: anything })(value, path);
    const faults = checkObject({ kind: anything, value: checkRule(valueRule) })(value, path);
    if (value.value !== undefined) return faults;
    return [...faults, { path: [...path, 'value'], kind: 'missing', expected: valueRule.expected }];
  };
}

function mapValues<From, To>(table: Readonly<Record<string, From>>, map: (row: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(table).map(([key, row]) => [key, map(row)]));
}

/** Whether the installed host has a group or a field of this name. Forks add both. */
export type Vouching = (name: string) => boolean;

function isAddedByFork({ kind, path }: PolicyFault, isVouched: Vouching): boolean {
  const name = path.at(-1) ?? '';
  if (kind !== 'unknown-key' || path.length > 2) return false;
  // Every host's source holds the names of our fields, so it cannot vouch for one that is written as a group.
  const isMisplacedField = path.length === 1 && Object.values(POLICY).some((fields) => rowOf(fields, name));
  return !isMisplacedField && isVouched(name);
}

/** What is wrong with `runtimeDefaults`, or with the policy of one layer of a config. */
export function policyFaults(policy: unknown, isVouched: Vouching = () => false): PolicyFault[] {
  if (policy === undefined || policy === UNKNOWN_VALUE) return [];
  const checkField = (field: PolicyField): Check =>
    field.rule ? checkRule(field.rule) : checkKinds(field.kinds ?? {});
  const faults = checkObject(mapValues(POLICY, (fields) => checkObject(mapValues(fields, checkField))))(policy, []);
  return faults.filter((fault) => !isAddedByFork(fault, isVouched));
}

/** The layers of the policy, lowest first. */
export const POLICY_LAYERS = ['default', 'profile', 'global', 'global-profile', 'project', 'project-profile'] as const;
export type PolicyLayer = (typeof POLICY_LAYERS)[number];

export interface MergedField {
  readonly group: PolicyGroup;
  readonly name: string;
  /** The layers that set it, lowest first. */
  readonly candidates: readonly { readonly layer: PolicyLayer; readonly value: unknown }[];
  readonly layer: PolicyLayer;
  readonly value: unknown;
}

export interface MergedPolicy {
  readonly fields: readonly MergedField[];
  /** The groups that a layer lost, each with its first fault. */
  readonly dropped: readonly {
    readonly layer: PolicyLayer;
    readonly group: PolicyGroup;
    readonly fault: PolicyFault;
  }[];
}

/** Merges the layers field by field. As on the host, one invalid field drops its whole group from that layer. */
export function mergePolicy(
  layers: Partial<Record<Exclude<PolicyLayer, 'default'>, unknown>>,
  isVouched?: Vouching,
): MergedPolicy {
  const dropped: MergedPolicy['dropped'][number][] = [];
  const fields = POLICY_GROUPS.flatMap((group) => {
    const valid = POLICY_LAYERS.flatMap((layer) => {
      const policy = layer === 'default' ? undefined : layers[layer];
      const values = isRecord(policy) ? policy[group] : undefined;
      const [fault] = policyFaults({ [group]: values }, isVouched);
      if (fault) dropped.push({ layer, group, fault });
      return !fault && isRecord(values) ? [{ layer, values }] : [];
    });
    return Object.entries(POLICY[group]).map(([name, field]): MergedField => {
      const lowest = { layer: 'default', value: field.default } as const;
      const set = valid.flatMap(({ layer, values }) =>
        values[name] === undefined ? [] : { layer, value: values[name] },
      );
      return { group, name, candidates: [lowest, ...set], ...(set.at(-1) ?? lowest) };
    });
  });
  return { fields, dropped };
}
