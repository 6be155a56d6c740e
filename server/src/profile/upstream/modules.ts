/** The modules that a profile may import from us, with the values that each exports. */
import { CONTRACTS } from './contracts';
import { NODES } from './nodes';

export const SDK_MODULE = 'nbook/profile-sdk';
export const WRITING_MODULE = 'nbook/profile-sdk/writing';
export const LEGACY_PREFIX = 'nbook/server/agent/profiles';
export const DSL_MODULE = `${LEGACY_PREFIX}/profile-dsl`;

export interface ModuleInfo {
  /** The name of our implementation, `sdk/modules/ENTRY.ts`. */
  readonly entry: string;
  readonly exports: readonly string[];
  /** Set if we have only some of the module's exports. Any other name is then a stand-in, and no mistake. */
  readonly partial?: boolean;
}

const NODE_NAMES = Object.keys(NODES);
const CONTRACT_NAMES = Object.keys(CONTRACTS);
const RUNTIME = ['defineAgentRuntime', 'agentRuntimeBuiltins'];
const TOOLS = ['builtin', 'toolset', 'plotReadBindings', 'plotWriteBindings', 'pluginTool', 'defineProfileTool'];
const FORM = ['defineLowCodeForm', 'defineResourcePreset', 'profileHomeResource'];

function writingHelpers(kind: 'Style' | 'Reference'): string[] {
  return [
    `DEFAULT_WRITING_${kind.toUpperCase()}_PRESET`,
    `legacy${kind}KeyToHomeKey`,
    `home${kind}KeyToLegacyKey`,
    `normalize${kind}HomeKey`,
    `loadWriting${kind}Presets`,
    `buildWriting${kind}`,
  ];
}

const TYPEBOX: ModuleInfo = { entry: 'typebox', exports: ['Type', 'default'] };
const TYPEBOX_VALUE: ModuleInfo = { entry: 'typeboxValue', exports: ['Value', 'default'] };
const JSX: ModuleInfo = { entry: 'jsxRuntime', exports: ['jsx', 'jsxs', 'Fragment'] };
const JSX_DEV: ModuleInfo = { entry: 'jsxDevRuntime', exports: [...JSX.exports, 'jsxDEV'] };

/** The modules, by import specifier. */
export const MODULES: Readonly<Record<string, ModuleInfo>> = {
  typebox: TYPEBOX,
  'typebox/value': TYPEBOX_VALUE,
  '@sinclair/typebox': TYPEBOX,
  '@sinclair/typebox/value': TYPEBOX_VALUE,
  [SDK_MODULE]: {
    entry: 'profileSdk',
    exports: [
      ...['Type', 'defineAgentProfile', 'defineSessionVariable', 'defineProfileHome', 'profileText'],
      ...[RUNTIME, TOOLS, FORM, CONTRACT_NAMES].flat(),
      ...NODE_NAMES.filter((name) => name !== 'RuntimeLocationReminder'),
    ],
  },
  [WRITING_MODULE]: { entry: 'writing', exports: [...writingHelpers('Style'), ...writingHelpers('Reference')] },
  [`${SDK_MODULE}/jsx-runtime`]: JSX,
  [`${SDK_MODULE}/jsx-dev-runtime`]: JSX_DEV,
  [DSL_MODULE]: { entry: 'profileDsl', exports: NODE_NAMES },
  [`${DSL_MODULE}/jsx-runtime`]: JSX,
  [`${DSL_MODULE}/jsx-dev-runtime`]: JSX_DEV,
  [`${LEGACY_PREFIX}/define-agent-profile`]: { entry: 'defineAgentProfile', exports: ['defineAgentProfile'] },
  [`${LEGACY_PREFIX}/define-agent-runtime`]: { entry: 'defineAgentRuntime', exports: RUNTIME },
  [`${LEGACY_PREFIX}/profile-tools`]: { entry: 'profileTools', exports: TOOLS },
  [`${LEGACY_PREFIX}/profile-text`]: { entry: 'profileText', exports: ['profileText'] },
  [`${LEGACY_PREFIX}/profile-home`]: { entry: 'profileHome', exports: ['defineProfileHome'] },
  [`${LEGACY_PREFIX}/builtin-contracts`]: { entry: 'builtinContracts', exports: CONTRACT_NAMES },
  [`${LEGACY_PREFIX}/writer-writing-style`]: { entry: 'writingStyle', exports: writingHelpers('Style') },
  [`${LEGACY_PREFIX}/writer-writing-reference`]: { entry: 'writingReference', exports: writingHelpers('Reference') },
  [`${LEGACY_PREFIX}/types`]: { entry: 'profileTypes', exports: [], partial: true },
  'nbook/server/runtime/paths/file-path': { entry: 'filePath', exports: [], partial: true },
  'nbook/server/low-code-form': { entry: 'lowCodeForm', exports: FORM },
  'nbook/server/low-code-form/resource-preset': { entry: 'lowCodeForm', exports: FORM },
  'nbook/server/agent/messages/message-utils': { entry: 'messageUtils', exports: ['createUserMessage'], partial: true },
  'nbook/server/agent/session/custom-state-keys': {
    entry: 'customStateKeys',
    exports: ['readTitleOwner'],
    partial: true,
  },
  'nbook/server/workspace-files/project-path': {
    entry: 'projectPath',
    exports: ['normalizeProjectPath'],
    partial: true,
  },
  'nbook/server/workspace-files/project-workspace': {
    entry: 'projectWorkspace',
    exports: ['readProjectManifest'],
    partial: true,
  },
};
