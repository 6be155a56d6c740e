import { Type } from '@sinclair/typebox';

/** The input of `plan`. The operation checks lists and ranges itself, because each has a refusal code of its own. */
export const PlanInput = Type.Object({
  intent: Type.Optional(Type.String()),
  changeTypes: Type.Optional(Type.Array(Type.String())),
  risk: Type.Optional(Type.String()),
  confidence: Type.Optional(Type.Number()),
  project: Type.Optional(Type.String()),
  prompt: Type.Optional(Type.String()),
  selectors: Type.Optional(Type.Array(Type.Object({ file: Type.String(), reason: Type.Optional(Type.String()) }))),
  baseline: Type.Optional(Type.String()),
  full: Type.Optional(Type.Boolean()),
  reason: Type.Optional(Type.String()),
  crossService: Type.Optional(Type.Boolean()),
  local: Type.Optional(Type.Boolean()),
  epoch: Type.Optional(Type.String()),
});
