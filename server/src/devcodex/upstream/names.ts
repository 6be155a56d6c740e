/** The names that DevCodex gives to its folders and files. */
export const HOME = '.devcodex';
export const MARKER = 'layout.json';
export const PROFILE = 'profile';
/** The folder of the base, whatever the marker's `workspaceDir` says. */
export const BASE = 'workspace';
export const CONFIG = 'config.json';
export const LOCAL_CONFIG = 'config.local.json';
/** What DevCodex records of a profile that it generated. */
export const PROFILE_RECEIPT = '.devcodex-profile-receipt.json';
/** The project name of workspace scope. */
export const WORKSPACE_SCOPE = '__workspace__';

export type ConfigName = typeof CONFIG | typeof LOCAL_CONFIG;

export function isConfigName(name: string): name is ConfigName {
  return name === CONFIG || name === LOCAL_CONFIG;
}

export function isMarkdownName(name: string): boolean {
  return /\.md$/i.test(name);
}

/** Whether a path from the active root names a ledger, which DevCodex creates only when it first has an entry. */
export function isLedger(written: string): boolean {
  return /^data\/(?:violations|pending-fixes|pending-issues|process-improvements|gap-registry)\.md$/.test(written);
}

export const MAX_NAMESPACE_DEPTH = 8;

const RESERVED = new Set([
  ...[PROFILE, '.memory', '.audit-state', '.runtime-state', '.tmp', 'reports', 'requirements', 'bugs', 'optimizations'],
  ...['scenario-tests', 'migrations', 'data', MARKER, 'task-index.md', 'readme.md', HOME],
]);

/** Whether DevCodex keeps a folder name for itself, at a depth below `.devcodex` that counts from 0. */
export function isReservedSegment(segment: string, depth: number): boolean {
  const name = segment.toLowerCase();
  return RESERVED.has(name) || (depth === 0 && name === BASE);
}

export function isWellFormedNamespace(name: string): boolean {
  return name.split('/').every((segment) => /^[\w.-]+$/.test(segment) && segment !== '.' && segment !== '..');
}
