/** Renders a profile's source as it is now. */
import { localize, t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { relative } from '../../../core/paths';
import { isRecord } from '../../../core/values';
import { REPORT_RESULT } from '../../upstream/tools';
import { overrideOf } from '../../workspace/catalog';
import { configPath, profileConfigIn } from '../../workspace/config';
import { placeOf } from '../../workspace/roots';
import { skillsOf } from '../../workspace/skills';
import { summaryOf } from '../../workspace/summary';
import { resolveProject } from '../../workspace/targets';
import type { ProfileJsonSchema, ProfileOrigin, ProfilePreview, ProfilePreviewInput, ProfileSchemas } from '../api';
import { locate } from '../build/locate';
import { RunFailure } from '../failure';
import { notePreviewSources, noteRun, previewSourcesOf } from '../lastRuns';
import { keepSpareChild } from '../process/children';
import { ProfileProcess } from '../process/profileProcess';
import type { LoadedProfile, Note, Rendering, RenderJob, Site } from '../childMessages';
import { inputsOf } from './inputs';
import { measure } from './measure';
import { policyOf } from './policy';
import { settingsOf } from './settings';

const SPARE_DELAY_MS = 20;
const SAMPLE_PROJECT = 'sample-project';

const SAMPLE_PROJECT_NOTE: Note = {
  code: 'sample-project',
  text: t(
    `The profile failed without a project, so it was rendered with an empty one, ${SAMPLE_PROJECT}. Choose a real project to see its prompt.`,
    `该 Profile 在没有项目时渲染失败，因此改用空项目 ${SAMPLE_PROJECT}。选择一个真实项目即可查看对应的提示词。`,
  ),
};

/** Renders, and retries in a sample project, since some profiles need one. If both fail, the first failure counts. */
async function renderSomehow(child: ProfileProcess, job: RenderJob): Promise<Rendering & Pick<RenderJob, 'project'>> {
  try {
    return { ...(await child.render(job)), project: job.project };
  } catch (first) {
    if (job.project || !(first instanceof RunFailure) || first.code !== 'render-failed') throw first;
    const project = { name: SAMPLE_PROJECT, isOnDisk: false };
    const rendering = await child.render({ ...job, project }).catch((second: unknown) => {
      throw second instanceof RunFailure ? first : second;
    });
    return { ...rendering, project, notes: [SAMPLE_PROJECT_NOTE, ...rendering.notes] };
  }
}

function reportResultSchemaOf({ tools, dataSchema: data }: LoadedProfile): ProfileJsonSchema | null {
  if (!tools.includes(REPORT_RESULT)) return null;
  const hasData = isRecord(data?.properties) && Object.keys(data.properties).length > 0;
  return { type: 'object', required: ['result'], properties: { result: { type: 'string' }, ...(hasData && { data }) } };
}

function withResources({ settings, ...schemas }: ProfileSchemas, { resources }: Rendering): ProfileSchemas {
  const fields = settings?.fields.map((field) => ({ ...field, options: field.options ?? resources[field.path] })) ?? [];
  return { ...schemas, settings: settings && { ...settings, fields } };
}

export async function previewLoaded(
  child: ProfileProcess,
  profile: LoadedProfile,
  input: Omit<ProfilePreviewInput, 'target'>,
  context: OperationContext,
): Promise<ProfilePreview> {
  const { files, cwd, language } = context;
  const { key, name, schemas, tools, toolKeys, includedSkills } = profile;
  const { path } = child;
  const place = placeOf(files, path);
  const project = input.project === undefined ? undefined : resolveProject(files, place, input.project);
  const configs = {
    global: profileConfigIn(files, configPath(place), key),
    project: project === undefined ? undefined : profileConfigIn(files, configPath(place, project), key),
  };
  const inputs = inputsOf(input, schemas);
  const stored = child.isRepeatable ? [] : [configs.global.settings, configs.project?.settings];
  const settings = settingsOf(path, schemas, stored, input.settings);
  const rendering = await renderSomehow(child, {
    ...inputs,
    settings: settings.values,
    workspace: place.workspace,
    project: project === undefined ? undefined : { name: project, isOnDisk: true },
  });
  const originOf = (site: Site): ProfileOrigin => {
    const { path, line } = locate(child.bundle, site);
    return { file: relative(cwd, path), line };
  };
  const { notes: policyNotes, ...policy } = policyOf(profile, configs, files, place.app);
  const notes = [...settings.notes, ...rendering.notes, ...policyNotes].map(({ code, text }) => ({
    code,
    message: localize(text, language),
  }));
  const override = place.source === 'system' ? overrideOf(files, summaryOf(files, path)) : undefined;
  return {
    key,
    name,
    file: relative(cwd, path),
    source: place.source,
    shadowedBy: override ? relative(cwd, override.path) : null,
    turn: inputs.turns,
    project: rendering.project?.name ?? null,
    initial: inputs.initial,
    payload: inputs.payload ?? null,
    settings: settings.values,
    userInput: inputs.message ?? null,
    ...measure(rendering, input.tokenizer ?? 'estimate', originOf),
    tools: tools.map((key) => ({ key, executable: toolKeys?.includes(key) ?? true })),
    reportResultSchema: reportResultSchemaOf(profile),
    skills: skillsOf(files, place).flatMap(({ key }) => ((includedSkills?.includes(key) ?? true) ? [key] : [])),
    ...policy,
    home: rendering.home,
    notes: [...new Map(notes.map((note) => [note.message, note])).values()],
    schemas: withResources(schemas, rendering),
  };
}

/** Builds, loads and renders a profile, and records the result. A failure is thrown as a refusal. */
export async function previewProfile(
  path: string,
  input: ProfilePreviewInput,
  context: OperationContext,
): Promise<ProfilePreview> {
  const { files } = context;
  // An unknown project is refused before any code runs.
  if (input.project !== undefined) resolveProject(files, placeOf(files, path), input.project);
  const isRepeated = previewSourcesOf(path).length > 0;
  let schemas: ProfileSchemas | undefined;
  try {
    const preview = await ProfileProcess.use(path, input.timeout, context, async (child) => {
      try {
        const profile = await child.load();
        schemas = profile.schemas;
        return await previewLoaded(child, profile, input, context);
      } finally {
        // A profile that does not build has read nothing, so the list from its earlier preview is kept.
        if (child.read.size > 0) notePreviewSources(path, child.read);
      }
    });
    noteRun(path, ['load', 'render'], null, context);
    return preview;
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    noteRun(path, schemas ? ['load', 'render'] : ['load'], error.json(context), context);
    throw error.refusal(context, { schemas });
  } finally {
    // The spare child starts after the answer has gone out, because starting a process would hold that up.
    if (isRepeated) setTimeout(keepSpareChild, SPARE_DELAY_MS).unref();
  }
}
