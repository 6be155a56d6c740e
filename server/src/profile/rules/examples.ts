/** The examples of the rules are whole profiles. Each rule writes only the part that it is about. */
import type { ExampleFiles, RuleInfo } from '../../core/rules/rule';
import { MODULES, SDK_MODULE } from '../upstream/modules';

export const USER_ROOT = 'workspace/.nbook/agent/profiles';
export const SYSTEM_ROOT = 'assets/workspace/.nbook/agent/profiles';

export interface Sample {
  readonly key?: string;
  /** The file's name, by default the key. */
  readonly stem?: string;
  /** Statements to put after the SDK's import. That import is generated from the names that the sample uses. */
  readonly top?: string;
  /** The fields of `InitialSchema`. */
  readonly initial?: string;
  /** Members of the definition to add or replace, or with `undefined` to leave out. */
  readonly members?: Readonly<Record<string, string | undefined>>;
  /** The children of `<ProfilePrompt>`. */
  readonly prompt?: string;
}

function indented(text: string, levels: number): string {
  return text.replace(/^(?=.)/gm, '  '.repeat(levels));
}

export function sampleText(sample: Sample = {}): string {
  const { key = 'critic', top, initial = '', prompt = '<System>Review the chapter.</System>' } = sample;
  const members: Sample['members'] = {
    manifest: 'profileManifest',
    initialSchema: 'InitialSchema',
    tools: 'toolset(builtin.file.read)',
    ...sample.members,
  };
  const context = `(ctx) => (\n  <ProfilePrompt>\n${indented(prompt, 2)}\n  </ProfilePrompt>\n)`;
  const lines = Object.entries('context' in members ? members : { ...members, context }).flatMap(([name, value]) =>
    value === undefined ? [] : [indented(`${name}: ${value},`, 1)],
  );
  const body = [
    ...(top === undefined ? [''] : [top, '']),
    `export const profileManifest = {key: "${key}", name: "Critic"};`,
    `export const InitialSchema = Type.Object({${initial}});`,
    '',
    'export default defineAgentProfile({',
    ...lines,
    '});\n',
  ].join('\n');
  const words = new Set(body.match(/\w+/g));
  const names = MODULES[SDK_MODULE]?.exports.filter((name) => words.has(name)).sort() ?? [];
  return `/** @jsxImportSource ${SDK_MODULE} */\nimport {${names.join(', ')}} from "${SDK_MODULE}";\n${body}`;
}

export function sampleFiles(sample: Sample = {}, root = USER_ROOT): ExampleFiles {
  return { [`${root}/${sample.stem ?? sample.key ?? 'critic'}.profile.tsx`]: sampleText(sample) };
}

type Side = Sample | (() => ExampleFiles);

/** A rule's example. Its files are made only when they are read, which `check` never does. */
export function example(
  failing: Side,
  passing: Side = {},
  context: () => ExampleFiles = () => ({}),
): RuleInfo['example'] {
  const filesOf = (side: Side): ExampleFiles => (typeof side === 'function' ? side() : sampleFiles(side));
  return {
    get failing() {
      return filesOf(failing);
    },
    get passing() {
      return filesOf(passing);
    },
    get context() {
      return context();
    },
  };
}

/** The sample with one piece of its text replaced. */
export function edited(from: string, to: string, sample: Sample = {}): () => ExampleFiles {
  return () =>
    Object.fromEntries(Object.entries(sampleFiles(sample)).map(([path, text]) => [path, text.replace(from, to)]));
}
