/** The types of all operations and lookups by name, derived from their definitions. This file has only types. */
import type { Static } from '@sinclair/typebox';
import type { RuleJson } from './core/rules/explanation';
import type { OPERATIONS as CSF_OPERATIONS } from './csf/operations';
import type { LOOKUPS as CSF_LOOKUPS } from './csf/views/lookups';
import type { LOOKUPS as PROJECT_LOOKUPS } from './devcodex/features';
import type { OPERATIONS as DEVCODEX_OPERATIONS } from './devcodex/operations';
import type { LOOKUPS as PLAN_LOOKUPS } from './devcodex/views';
import type { OPERATIONS as PROFILE_OPERATIONS } from './profile/operations';
import type { LOOKUPS as PROFILE_LOOKUPS } from './profile/views';
import type { initAgents } from './setup/initAgents';

type FamilyOperations = typeof PROFILE_OPERATIONS | typeof DEVCODEX_OPERATIONS | typeof CSF_OPERATIONS;
type AnyOperation = FamilyOperations[number] | ReturnType<typeof initAgents>;
type Operations = { [Each in AnyOperation as Each['name']]: Each };

type ReadonlyLists<Input> = { [Key in keyof Input]: unknown extends Input[Key] ? unknown : Readonly<Input[Key]> };

export type OperationName = keyof Operations;
export type OperationInput<Name extends OperationName> = ReadonlyLists<Static<Operations[Name]['input']>>;
export type OperationResult<Name extends OperationName> = Awaited<ReturnType<Operations[Name]['run']>>;

type Lookups = typeof PROFILE_LOOKUPS &
  typeof PROJECT_LOOKUPS &
  typeof PLAN_LOOKUPS &
  typeof CSF_LOOKUPS & { rules(): RuleJson[] };

export type LookupName = keyof Lookups;
/** What follows the name in a call: the lookup's argument, or nothing. */
export type LookupArguments<Name extends LookupName> =
  Parameters<Lookups[Name]> extends [unknown?, ...infer Rest] ? Rest : [];
export type LookupResult<Name extends LookupName> = Awaited<ReturnType<Lookups[Name]>>;
