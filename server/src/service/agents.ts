/** What a hook needs before it knows whether anything has changed. Importing it does not load the engine. */
export {
  mayBeGuarded,
  type Access,
  type GuardedParts,
  type Role,
  type RoleSupport,
  type WrapUpItem,
} from '../core/agentSupport';
export { dialectOf, EVENTS, HOST_NAMES, type Dialect, type HookEvent, type HostName } from '../core/agents/hosts';
export type { Inspected, Inspector, Layout, PresentFamily } from '../core/agents/inspector';
export { hasOwnInstall, OWN_INSTALL_PROGRAM, projectAround } from '../core/agents/project';
export { changesSince, type Trace } from '../core/agents/trace';
export { renameWhile } from '../core/files/atomic';
export { realPath } from '../core/files/diskWriter';
export { withLock } from '../core/files/lock';
export { changedBetween, outdatedAmong } from '../core/files/stamps';
export { beforeDeadline, deadlineMs, isPastDeadline, setDeadline } from '../core/runtime/deadline';
