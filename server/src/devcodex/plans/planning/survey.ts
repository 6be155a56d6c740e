/** Holds a request against a profile. Only READMEs and `config.json` files are opened. */
import { Refusal } from '../../../core/errors';
import { cannotRead } from '../../../core/files/diskWriter';
import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { didYouMean, nearest } from '../../../core/nearest';
import { child, compareStrings, relative } from '../../../core/paths';
import { requireSoundConfig } from '../../model/config/configFile';
import { catalogOf, missingFiles } from '../../model/documents/catalog';
import { resolvedFiles } from '../../model/documents/resolved';
import { tierFromReadme } from '../../model/documents/tier';
import { determineProject } from '../../model/layout/determine';
import type { Target } from '../../model/layout/target';
import { CONFIG, LOCAL_CONFIG } from '../../upstream/names';
import { README, type Tier } from '../../upstream/standardFiles';
import type { DevcodexPlanInput } from '../api';
import { sourceNamesOf } from '../sources';
import { baselineDigestOf } from './baseline';
import { requestOf, type PlanRequest } from './request';
import { select, type Selection } from './selection';

export interface Survey extends Selection {
  readonly request: PlanRequest;
  readonly target: Target;
  readonly tier: Tier;
  readonly readme: string;
  readonly baselineDigest: string;
  /** The required files that neither layer has, sorted. */
  readonly missing: readonly string[];
}

function readmeOf(files: Files, target: Target, cwd: string): string {
  const path = resolvedFiles(files, target).get(README)?.path ?? child(target.own.folder, README);
  const file = files.read(path);
  const failure = files.failure(path);
  const name = relative(cwd, path);
  if (file) return file.text;
  if (failure) throw new Refusal('PROFILE_MISSING', cannotRead(path, failure).text);
  throw new Refusal(
    'PROFILE_MISSING',
    t(
      `The profile has no README.md, and every plan starts from it. Create ${name}.`,
      `Profile 没有 README.md，而所有计划都从它开始。请创建 ${name}。`,
    ),
  );
}

function selectorFault(
  file: string,
  reason: string,
  request: PlanRequest,
  existing: readonly string[],
): Text | undefined {
  if (reason === '') {
    return t(
      `The selector for "${file}" has no reason. Say why the file is needed.`,
      `“${file}”的选择器没有给出理由。请说明为何需要该文件。`,
    );
  }
  if (!existing.includes(file)) {
    const hint = didYouMean(nearest(file, existing));
    return t(
      `"${file}" is no file at the top of the profile. Select one that exists, by its name alone.${hint.en}`,
      `Profile 顶层没有文件“${file}”。请只用文件名选择已存在的文件。${hint.zh}`,
    );
  }
  if (file !== LOCAL_CONFIG || request.local) return undefined;
  return t(
    `${file} is private. To select it, ask for the local configuration too.`,
    `${file} 是私有配置。如需选择它，请同时要求读取本地配置。`,
  );
}

/** Works out what a request must read. It refuses at the first fault, in the order that the codes are documented. */
export function survey(files: Files, cwd: string, input: DevcodexPlanInput): Survey {
  const request = requestOf(input);
  const target = determineProject(files, cwd, input);
  requireSoundConfig(files, target, CONFIG, cwd);
  const readme = readmeOf(files, target, cwd);
  const baselineDigest = baselineDigestOf(files, target);
  if (input.baseline !== undefined && input.baseline !== baselineDigest) {
    throw new Refusal(
      'CONTEXT_BASELINE_STALE',
      t(
        'The README, the configuration or the list of files has changed since that baseline. Plan again with no baseline.',
        '自该基线之后，README、配置或文件列表已有变化。请不带基线重新生成计划。',
      ),
    );
  }
  const existing = sourceNamesOf(files, target);
  for (const [file, reason] of request.selectors) {
    const fault = selectorFault(file, reason, request, existing);
    const flags = file === LOCAL_CONFIG ? `--local --select ${file}=REASON` : '--select FILE=REASON';
    if (fault) throw new Refusal('CONTEXT_PLAN_INVALID', fault).withFlags(flags);
  }
  const tier = tierFromReadme(files, target, resolvedFiles(files, target));
  const catalog = catalogOf(files, target, tier);
  const missing = missingFiles(files, target, catalog).map(({ name }) => name);
  const selection = select(request, existing, (file) => catalog.has(file));
  return { ...selection, request, target, tier, readme, baselineDigest, missing: missing.sort(compareStrings) };
}
