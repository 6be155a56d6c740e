/** One preview: the homes, then each turn in order. */
import type { ProfileHomeFacade } from '../../sdk/types/home';
import type { Prompt, Rendering, RenderJob } from '../childMessages';
import { contextOf } from './context';
import { dryRunHomes } from './home/dryRun';
import { collectPresetNotes } from './missingPresets';
import { placeholderCheckpoint, usedPlaceholders } from './placeholders';
import { promptOfPlan } from './render/plan';
import { promptOfTree } from './render/tree';
import { Triggers } from './render/triggers';
import type { Definition } from './validation';

/** The choices of each resource field. They only fill the panel's form, so one that cannot be listed is left out. */
async function resourceChoices(
  { manifest, settingsForm }: Definition,
  home?: ProfileHomeFacade,
): Promise<Rendering['resources']> {
  const lists = (settingsForm?.fields ?? []).map(async ({ path, resource }) => {
    const choices = await resource?.list({ profileKey: manifest.key, scope: 'global', home });
    return [path, choices?.map(({ key, label }) => ({ value: key, label }))] as const;
  });
  return Object.fromEntries(
    (await Promise.allSettled(lists)).flatMap((list) => (list.status === 'fulfilled' ? [list.value] : [])),
  );
}

async function renderTurns(
  definition: Definition,
  job: RenderJob,
  home?: ProfileHomeFacade,
): Promise<Prompt & Pick<Rendering, 'earlierHistory'>> {
  const triggers = new Triggers();
  const forgetTurn = placeholderCheckpoint();
  const earlierHistory: string[] = [];
  for (let turn = 0; ; turn++) {
    const ctx = contextOf(definition, job, turn, home);
    const isFirst = turn === 0;
    const prompt = definition.context
      ? await promptOfTree(await definition.context(ctx), {
          ctx,
          triggers,
          isFirst,
          includedSkills: definition.skills?.include,
        })
      : promptOfPlan(await definition.prepare?.(ctx), isFirst);
    if (turn + 1 >= job.turns) return { ...prompt, earlierHistory };
    for (const { section, text } of prompt.messages) if (section === 'history') earlierHistory.push(text);
    triggers.nextTurn();
    forgetTurn();
  }
}

export async function renderProfile(definition: Definition, job: RenderJob): Promise<Rendering> {
  const forgetAttempt = placeholderCheckpoint();
  const presetNotes = collectPresetNotes(job.settings);
  try {
    const { home, runs } = await dryRunHomes(definition, job);
    const prompt = await renderTurns(definition, job, home);
    return {
      ...prompt,
      notes: [...prompt.notes, ...presetNotes],
      home: runs,
      placeholders: usedPlaceholders(),
      resources: await resourceChoices(definition, home),
    };
  } finally {
    forgetAttempt();
  }
}
