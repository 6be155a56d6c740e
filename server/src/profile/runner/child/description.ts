import { isRecord } from '../../../core/values';
import type { LowCodeFieldDefinition, LowCodeFieldOption } from '../../sdk/types/form';
import type { ReportResultToolBinding } from '../../sdk/types/tools';
import { REPORT_RESULT } from '../../upstream/tools';
import type { ProfileFormField } from '../api';
import type { LoadedProfile } from '../childMessages';
import type { Definition } from './validation';

/** An object as it is, and `{}` for anything else, so that a schema from a stand-in accepts anything. */
function plain(value: unknown): Readonly<Record<string, unknown>> {
  return isRecord(value) ? value : {};
}

function describeField({
  path,
  component,
  label,
  description,
  placeholder,
  options,
}: LowCodeFieldDefinition): ProfileFormField {
  const listed = Array.isArray(options) ? (options as LowCodeFieldOption[]) : undefined;
  return {
    path,
    component,
    label,
    description,
    placeholder,
    options: listed?.map(({ value, label }) => ({ value, label })),
  };
}

export function describeProfile(definition: Definition): LoadedProfile {
  const { manifest, tools, payloadSchema, settingsForm: form, summarizer, compaction } = definition;
  const report = tools[REPORT_RESULT] as ReportResultToolBinding | undefined;
  return {
    key: manifest.key,
    name: manifest.name,
    schemas: {
      initial: plain(definition.initialSchema),
      payload: payloadSchema ? plain(payloadSchema) : null,
      settings: form
        ? { schema: plain(form.schema), defaults: plain(form.defaults), fields: form.fields.map(describeField) }
        : null,
    },
    tools: Object.keys(tools),
    toolKeys: definition.toolKeys ?? undefined,
    dataSchema: plain(report?.dataSchema ?? definition.outputSchema),
    includedSkills: definition.skills?.include,
    runtimeDefaults: definition.runtimeDefaults,
    olderPolicy: { summarizer, compaction },
  };
}
