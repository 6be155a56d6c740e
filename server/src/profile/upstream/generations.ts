/** The generations of NeuroBook that we know. Everything that differs between them is in their rows. */
import { t, type Text } from '../../core/language';
import { DSL_MODULE, LEGACY_PREFIX, SDK_MODULE, WRITING_MODULE } from './modules';

export interface Generation {
  /** The generation's name for users: a noun phrase, in Markdown. */
  readonly title: Text;
  /** A file in the program's folder. The first generation whose marker exists is the installed one. */
  readonly marker: string;
  /** A file that imports this module, or one below it, is written for this generation. */
  readonly module: string;
  /** The module that exports `defineAgentProfile`. */
  readonly definitionModule: string;
  /** What `@jsxImportSource` names. */
  readonly jsxModule: string;
  /** The only packages that it compiles an import of, beside Node's and Bun's. Absent when it allows any. */
  readonly allowedImports?: readonly string[];
  /** The members, nodes and tool keys of our tables that it does not have. */
  readonly lacks: readonly string[];
  /** What its command line wants before the name of a project. */
  readonly projectPrefix: string;
  /** The imports of a new profile. */
  readonly starterImports: string;
}

/** The generations, newest first. */
const TABLE = {
  sdk: {
    title: t('the host of `nbook/profile-sdk`', '使用 `nbook/profile-sdk` 的宿主'),
    marker: 'profile-sdk/index.ts',
    module: SDK_MODULE,
    definitionModule: SDK_MODULE,
    jsxModule: SDK_MODULE,
    allowedImports: [SDK_MODULE, WRITING_MODULE],
    lacks: ['sidecars', 'RuntimeLocationReminder', 'report_sidecar_result'],
    projectPrefix: '',
    starterImports: `import {ProfilePrompt, System, Type, builtin, defineAgentProfile, profileText, toolset} from "${SDK_MODULE}";
import type {Static} from "${SDK_MODULE}";`,
  },
  legacy: {
    title: t('the legacy host', '旧版宿主'),
    marker: 'server/agent/profiles/profile-dsl.ts',
    module: 'nbook/server',
    definitionModule: `${LEGACY_PREFIX}/define-agent-profile`,
    jsxModule: DSL_MODULE,
    lacks: ['WorkflowCatalog', 'run_workflow', 'list_workflows', 'list_jobs', 'get_job', 'cancel_job'],
    projectPrefix: 'workspace/',
    starterImports: `import {Type} from "typebox";
import type {Static} from "typebox";
import {defineAgentProfile} from "${LEGACY_PREFIX}/define-agent-profile";
import {ProfilePrompt, System} from "${DSL_MODULE}";
import {profileText} from "${LEGACY_PREFIX}/profile-text";
import {builtin, toolset} from "${LEGACY_PREFIX}/profile-tools";`,
  },
} satisfies Record<string, Generation>;

/** A generation's name. It is also the style of a file that is written for it. */
export type Style = keyof typeof TABLE;

export const GENERATIONS: Readonly<Record<Style, Generation>> = TABLE;
export const STYLES = Object.keys(TABLE) as [Style, ...Style[]];
export const NEWEST_STYLE: Style = STYLES[0];

/** The style of a file with these imports. One that imports from no generation counts as the oldest. */
export function styleOf(specifiers: readonly string[]): Style {
  const isImported = (style: Style): boolean =>
    specifiers.some((specifier) => `${specifier}/`.startsWith(`${GENERATIONS[style].module}/`));
  return STYLES.find(isImported) ?? STYLES.at(-1) ?? NEWEST_STYLE;
}

/** Whether a generation has a member, a node or a tool key of our tables. */
export function hasName(style: Style, name: string): boolean {
  return !GENERATIONS[style].lacks.includes(name);
}
