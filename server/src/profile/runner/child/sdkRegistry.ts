/** What the small modules in a bundle call to reach the SDK. */
/* eslint-disable @typescript-eslint/no-require-imports -- A module is evaluated only if the profile imports it. */
import { standIn } from '../../sdk/standIn';

/** The loaders of the SDK's modules, by `entry` of the module table. Modules with only types are left out. */
const ENTRIES: Readonly<Record<string, () => unknown>> = {
  builtinContracts: (): unknown => require('../../sdk/modules/builtinContracts'),
  customStateKeys: (): unknown => require('../../sdk/modules/customStateKeys'),
  defineAgentProfile: (): unknown => require('../../sdk/modules/defineAgentProfile'),
  defineAgentRuntime: (): unknown => require('../../sdk/modules/defineAgentRuntime'),
  jsxDevRuntime: (): unknown => require('../../sdk/modules/jsxDevRuntime'),
  jsxRuntime: (): unknown => require('../../sdk/modules/jsxRuntime'),
  lowCodeForm: (): unknown => require('../../sdk/modules/lowCodeForm'),
  messageUtils: (): unknown => require('../../sdk/modules/messageUtils'),
  profileDsl: (): unknown => require('../../sdk/modules/profileDsl'),
  profileHome: (): unknown => require('../../sdk/modules/profileHome'),
  profileSdk: (): unknown => require('../../sdk/modules/profileSdk'),
  profileText: (): unknown => require('../../sdk/modules/profileText'),
  profileTools: (): unknown => require('../../sdk/modules/profileTools'),
  projectPath: (): unknown => require('../../sdk/modules/projectPath'),
  projectWorkspace: (): unknown => require('../../sdk/modules/projectWorkspace'),
  typebox: (): unknown => require('../../sdk/modules/typebox'),
  typeboxValue: (): unknown => require('../../sdk/modules/typeboxValue'),
  writing: (): unknown => require('../../sdk/modules/writing'),
  writingReference: (): unknown => require('../../sdk/modules/writingReference'),
  writingStyle: (): unknown => require('../../sdk/modules/writingStyle'),
};

/** A module's exports, plus a stand-in for any other name. A prototype gives them, which esbuild's copy keeps. */
export function withStandIns(entry = ''): object {
  const exports = ENTRIES[entry]?.() ?? {};
  const get = (_: object, name: string | symbol): unknown => {
    if (name === '__esModule') return true;
    if (typeof name === 'symbol' || name === 'then') return undefined;
    return Object.hasOwn(exports, name) ? Reflect.get(exports, name) : standIn(name);
  };
  return Object.create(new Proxy({}, { get })) as object;
}
