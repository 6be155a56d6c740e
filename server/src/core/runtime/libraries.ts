/**
 * Libraries that are slow to load, each loaded on the first use of a member. Read no member at the top level of a
 * module. The build gives the large ones a bundle of their own (`scripts/build.ts`).
 */
/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/consistent-type-imports */

function lazy<T extends object>(load: () => unknown): T {
  const members = {};
  const onFirstUse: ProxyHandler<object> = {
    get(_, key) {
      const library = load() as object;
      Object.setPrototypeOf(members, library);
      return Reflect.get(library, key) as unknown;
    },
  };
  return Object.setPrototypeOf(members, new Proxy({}, onFirstUse)) as T;
}

export const ts = lazy<typeof import('typescript')>(() => require('typescript'));
export const remark = lazy<typeof import('remark')>(() => require('remark'));
export const yaml = lazy<typeof import('yaml')>(() => require('yaml'));
export const iconv = lazy<typeof import('iconv-lite')>(() => require('iconv-lite'));
export const whatwg = lazy<typeof import('@exodus/bytes/encoding.js')>(() => require('@exodus/bytes/encoding.js'));
export const picomatch = lazy<{ compile: typeof import('picomatch') }>(() => ({
  compile: require('picomatch/posix') as unknown,
}));
export const semver = lazy<typeof import('semver')>(() => require('semver'));
export const toml = lazy<typeof import('smol-toml')>(() => require('smol-toml'));
export const nodeModule = lazy<typeof import('node:module')>(() => require('node:module'));
export const crypto = lazy<typeof import('node:crypto')>(() => require('node:crypto'));
export const childProcess = lazy<typeof import('node:child_process')>(() => require('node:child_process'));
