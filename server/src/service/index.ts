/** The engine as the doors see it. A door imports nothing of the engine but this folder. */
export * from './engine';
export { EVENTS, HOST_NAMES } from '../core/agents/hosts';
export { LiveWorkspace } from '../core/checking/liveWorkspace';
export { SourceLines, type SourceLine } from '../core/checking/sourceLine';
export { nodeDisk, type Disk } from '../core/files/disk';
export { diskWriter, realPath } from '../core/files/diskWriter';
export { FileStore } from '../core/files/fileStore';
export { withLock } from '../core/files/lock';
export { observeWriter } from '../core/files/writer';
export { asSchema, listedValues, type Schema } from '../core/json/schema';
export { flagOf, type Operation, type Parameter } from '../core/operation';
export { validateInput } from '../core/operationInput';
export { repositoryOf } from '../core/repository';
export { diagnosticJson, type Diagnostic } from '../core/rules/diagnostic';
export { explain, findRule, ruleJson, SEVERITY_NAMES } from '../core/rules/explanation';
export { SEVERITIES, type Severity } from '../core/rules/rule';
