import type { TSchema } from '@sinclair/typebox';
import { CONTRACTS } from '../../upstream/contracts';
import type { VariableDefinition } from '../types/context';

export type { Static, TSchema } from '@sinclair/typebox';
export * from '../contracts';
export * from '../nodes';
export * from './defineAgentProfile';
export * from './defineAgentRuntime';
export * from './lowCodeForm';
export * from './profileHome';
export * from './profileText';
export * from './profileTools';
export type * from './profileTypes';
export { Type } from './typebox';

export const DirectorInitialSchema = CONTRACTS.DirectorInitialSchema();

/** Defines a variable under `session.`, for `variableDefinitions`. */
export function defineSessionVariable<Schema extends TSchema>(
  variable: Omit<VariableDefinition<Schema>, 'namespace'>,
): VariableDefinition<Schema> {
  return { ...variable, namespace: 'session' };
}
