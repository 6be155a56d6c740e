import type { Static, TSchema } from '@sinclair/typebox';
import type { ComponentName } from '../../upstream/form';
import type { ProfileHomeFacade, ProfileHomeScope, ProfileProjectWorkspace } from './home';
import type { Awaitable, ProfileJsonObject, ProfileJsonValue } from './messages';

export interface LowCodeFormResolveContext {
  profileKey: string;
  scope: ProfileHomeScope;
  projectWorkspace?: ProfileProjectWorkspace;
  values?: ProfileJsonObject;
  home?: ProfileHomeFacade;
  globalHome?: ProfileHomeFacade;
}

export interface LowCodeFieldOption {
  value: string | number | boolean;
  label: string;
  description?: string;
  disabled?: boolean;
}

export interface LowCodeFormIssue {
  path?: string;
  severity: 'error' | 'warning';
  code?: string;
  message: string;
}

export interface ResourcePresetOption {
  key: string;
  label: string;
  description?: string;
  editable: boolean;
  deletable: boolean;
}

export interface ResourcePresetContent {
  key: string;
  content: string;
  contentType: 'markdown';
}

type Naming = { label: string; slug: string };

/** Where a `resource-preset` field finds its choices, and how the user may change them. */
export interface ResourcePresetDefinition {
  contentType: 'markdown';
  /** The text of a new resource. */
  template?: string;
  createKeyPrefix?: string;
  createKeySuffix?: string;
  list(ctx: LowCodeFormResolveContext): Awaitable<readonly ResourcePresetOption[]>;
  read(ctx: LowCodeFormResolveContext, key: string): Awaitable<ResourcePresetContent>;
  create?(ctx: LowCodeFormResolveContext, input: Naming & { content?: string }): Awaitable<ResourcePresetContent>;
  createKey?(ctx: LowCodeFormResolveContext, input: Naming): Awaitable<string>;
  update?(ctx: LowCodeFormResolveContext, key: string, patch: { label?: string; content?: string }): Awaitable<void>;
  rename?(ctx: LowCodeFormResolveContext, key: string, input: Naming): Awaitable<{ key: string; label?: string }>;
  renameKey?(ctx: LowCodeFormResolveContext, key: string, input: Naming): Awaitable<string>;
  remove?(ctx: LowCodeFormResolveContext, key: string): Awaitable<void>;
  validateKey?(ctx: LowCodeFormResolveContext, key: string): Awaitable<boolean>;
}

export interface LowCodeFieldDefinition {
  /** A top-level property of the schema. */
  path: string;
  component: ComponentName;
  label: string;
  description?: string;
  placeholder?: string;
  required?: boolean;
  defaultValue?: ProfileJsonValue;
  options?:
    readonly LowCodeFieldOption[] | ((ctx: LowCodeFormResolveContext) => Awaitable<readonly LowCodeFieldOption[]>);
  rows?: number;
  min?: number;
  max?: number;
  step?: number;
  integer?: boolean;
  /** Where a `resource-preset` field finds its choices. Such a field must have it. */
  resource?: ResourcePresetDefinition;
}

export interface LowCodeFormDefinition<Schema extends TSchema = TSchema> {
  schema: Schema;
  /** The default settings. Only the keys given here are ever read from the saved settings. */
  defaults: Static<Schema>;
  fields: readonly LowCodeFieldDefinition[];
  validate?(value: Static<Schema>, ctx: LowCodeFormResolveContext): Awaitable<readonly LowCodeFormIssue[]>;
}
