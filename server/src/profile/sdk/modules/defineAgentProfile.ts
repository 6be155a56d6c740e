import type { TSchema } from '@sinclair/typebox';
import type { AgentProfileDefinition } from '../types/definition';
import type { ProfileTools } from '../types/tools';

/** Defines one kind of agent. Make the result the file's default export. */
export function defineAgentProfile<
  Initial extends TSchema,
  Payload extends TSchema = TSchema,
  Output extends TSchema = TSchema,
  Settings extends TSchema | undefined = undefined,
  Tools extends ProfileTools = ProfileTools,
>(
  definition: AgentProfileDefinition<Initial, Payload, Output, Settings, Tools>,
): AgentProfileDefinition<Initial, Payload, Output, Settings, Tools> {
  return definition;
}
