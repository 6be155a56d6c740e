/** The words of a request for a plan, and which files each selects. */
export const INTENTS = ['dev', 'fix', 'analyze', 'audit', 'self-fix', 'chat', 'resume', 'other'] as const;
export const RISKS = ['normal', 'high', 'critical'] as const;
export const CHANGE_TYPES = [
  ...['project-info', 'architecture', 'source-code', 'code-style', 'config', 'testing', 'feature-state', 'docs'],
  ...['public-contract', 'release', 'security', 'destructive'],
] as const;

export type Intent = (typeof INTENTS)[number];
export type ChangeType = (typeof CHANGE_TYPES)[number];

/** Below this confidence, everything is read. */
export const LOW_CONFIDENCE = 0.6;

/** The numbers that begin the names of the files that a change type selects. */
export const PREFIXES: Readonly<Partial<Record<ChangeType, readonly string[]>>> = {
  'project-info': ['01'],
  architecture: ['02'],
  'source-code': ['02'],
  'code-style': ['03'],
  config: ['01', '02'],
  testing: ['04'],
  'feature-state': ['06'],
  docs: ['01', '02', '03', '07'],
  'public-contract': ['01', '02', '03', '04', '06', '07'],
};
/** An intent that changes the project reads all three core files as soon as its change touches one of them. */
export const CORE_PREFIXES = ['01', '02', '03'];
export const CHANGING_INTENTS: readonly Intent[] = ['dev', 'fix', 'self-fix', 'other'];
/** The change types that force a full read. The first that a request has is given as the reason. */
export const FULL_READ_TYPES: readonly ChangeType[] = ['destructive', 'release', 'security'];
