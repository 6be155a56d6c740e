/** What the small modules in a bundle call to reach the SDK. */
/* eslint-disable @typescript-eslint/no-require-imports -- A module is evaluated only if the profile imports it. */
import { standIn } from '../../sdk/standIn';

/** By `entry` of the module table. Those that have only types are left out. */
const ENTRIES: Readonly<Record<string, () => unknown>> = {
  builtinContracts: () => require('../../sdk/modules/builtinContracts'),
  customStateKeys: () => require('../../sdk/modules/customStateKeys'),
  defineAgentProfile: () => require('../../sdk/modules/defineAgentProfile'),
  defineAgentRuntime: () => require('../../sdk/modules/defineAgentRuntime'),
  jsxDevRuntime: () => require('../../sdk/modules/jsxDevRuntime'),
  jsxRuntime: () => require('../../sdk/modules/jsxRuntime'),
  lowCodeForm: () => require('../../sdk/modules/lowCodeForm'),
  messageUtils: () => require('../../sdk/modules/messageUtils'),
  profileDsl: () => require('../../sdk/modules/profileDsl'),
  profileHome: () => require('../../sdk/modules/profileHome'),
  profileSdk: () => require('../../sdk/modules/profileSdk'),
  profileText: () => require('../../sdk/modules/profileText'),
  profileTools: () => require('../../sdk/modules/profileTools'),
  projectPath: () => require('../../sdk/modules/projectPath'),
  projectWorkspace: () => require('../../sdk/modules/projectWorkspace'),
  typebox: () => require('../../sdk/modules/typebox'),
  typeboxValue: () => require('../../sdk/modules/typeboxValue'),
  writing: () => require('../../sdk/modules/writing'),
  writingReference: () => require('../../sdk/modules/writingReference'),
  writingStyle: () => require('../../sdk/modules/writingStyle'),
};

/** Any name that the module lacks is a stand-in. They come from the prototype, which esbuild keeps when it copies a module. */
export function withStandIns(entry = ''): object {
  const exports = (ENTRIES[entry]?.() ?? {}) as object;
  const get = (_: object, name: string | symbol): unknown => {
    if (name === '__esModule') return true;
    if (typeof name === 'symbol' || name === 'then') return undefined;
    return Object.hasOwn(exports, name) ? Reflect.get(exports, name) : standIn(name);
  };
  return Object.create(new Proxy({}, { get })) as object;
}
