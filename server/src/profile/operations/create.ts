/** `profile new` and `init profile`. */
import { Type, type Static } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { oneOf } from '../../core/json/schema';
import { localize, t, type Language } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import type { ProfileCreated } from '../api';
import { keepBase } from '../overrides/base';
import { NEWEST_STYLE, STYLES } from '../upstream/generations';
import { alreadyExists, planCreation } from '../workspace/creation';
import { hostGeneration } from '../workspace/host';
import { workingInstallation } from '../workspace/targets';
import { profileSource } from './template';

const STARTER_KEY = 'assistant';

const INPUT = Type.Object({
  key: Type.String(),
  name: Type.Optional(Type.String()),
  description: Type.Optional(Type.String()),
  template: Type.Optional(oneOf(['basic', 'report'])),
  style: Type.Optional(oneOf(STYLES)),
  override: Type.Optional(Type.Boolean()),
});

type Input = Static<typeof INPUT>;

const PARAMETERS = {
  key: { description: t("the profile's key, and its file's name", 'Profile 的 key，也是文件名'), positional: true },
  name: { description: t('the name that users see; the key by default', '显示名称，默认与 key 相同'), value: 'TEXT' },
  description: { description: t('what the agent is for', '该 Agent 的用途'), value: 'TEXT' },
  template: {
    description: t(
      'basic (the default), or report, which ends with a structured result',
      'basic（默认）；或 report，以结构化结果结束',
    ),
  },
  style: {
    description: t("the import style; by default the host's, else sdk", '导入风格，默认跟随宿主，未知时为 sdk'),
  },
};

function bytesOf(files: Files, cwd: string, path: string): Buffer {
  const bytes = files.bytes(path);
  if (bytes) return bytes;
  const file = relative(cwd, path);
  throw new Refusal('unreadable', t(`${file} cannot be read, so it was not copied.`, `无法读取 ${file}，未复制。`));
}

async function create(input: Input, context: OperationContext): Promise<ProfileCreated> {
  const { cwd, files, writer, language } = context;
  const { key, description, template = 'basic' } = input;
  const installation = await workingInstallation(context);
  const { path, original } = planCreation(files, cwd, installation, input);
  const style = original?.style ?? input.style ?? hostGeneration(files, installation.app) ?? NEWEST_STYLE;
  const name = input.name?.trim() ? input.name : key;
  const content = original
    ? bytesOf(files, cwd, original.path)
    : profileSource({ key, name, description, template, style }, language);
  const file = relative(cwd, path);
  const base = original && files.read(original.path)?.text;
  if (base !== undefined) await keepBase({ path, key }, base, context);
  if (!(await writer.create(path, content))) throw alreadyExists(key, file);
  return { key, file, style };
}

function format({ key, file }: ProfileCreated, language: Language): string {
  return localize(
    t(
      `Created ${file}\nSee its prompt with "agent-contracts profile preview ${key}". NeuroBook runs it once it is compiled.`,
      `已创建 ${file}\n可用 agent-contracts profile preview ${key} 查看提示词。编译后 NeuroBook 才会运行它。`,
    ),
    language,
  );
}

export const newProfile = defineOperation({
  name: 'profile new',
  tool: 'profile_new',
  summary: t(
    'Create a NeuroBook profile in the user root, or copy a builtin there to override it.',
    '在用户目录中新建 NeuroBook Profile，或复制内置 Profile 以覆盖它。',
  ),
  effect: 'writes',
  input: INPUT,
  parameters: {
    ...PARAMETERS,
    override: { description: t('copy the system file of that key', '复制该 key 对应的系统文件') },
  },
  run: create,
  format,
});

export const initProfile = defineOperation({
  name: 'init profile',
  tool: 'init_profile',
  summary: t('Start a NeuroBook user root with one profile.', '创建 NeuroBook 用户目录和第一个 Profile。'),
  effect: 'writes',
  input: Type.Partial(Type.Omit(INPUT, ['override'])),
  parameters: {
    ...PARAMETERS,
    key: {
      description: t(`its key; "${STARTER_KEY}" by default`, `它的 key，默认为 ${STARTER_KEY}`),
      positional: true,
    },
  },
  run: (input, context) => create({ ...input, key: input.key ?? STARTER_KEY }, context),
  format,
});
