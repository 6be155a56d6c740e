import type { AgentSupport, Shortcut } from '../core/agentSupport';
import { t } from '../core/language';
import { placeOf } from './workspace/roots';
import { isProfileFile, lendOutlines, outlineOf, type ProfileOutline } from './workspace/summary';

/** Lets a hook check only the profiles that an edit can affect, since parsing the others is most of a check. */
const shortcut: Shortcut<ProfileOutline> = {
  outline: (files, path) => (isProfileFile(files, path) ? outlineOf(files, path) : undefined),
  narrow(files, { paths, outlines, changed, reported }) {
    const readers = (path: string): string[] =>
      paths.filter((each) => each === path || outlines[each]?.helpers.includes(path));
    if (changed.some((path) => !readers(path).some((each) => outlines[each]))) return undefined;
    const edited = new Set(changed.flatMap(readers));
    lendOutlines(files, new Map(Object.entries(outlines).filter(([path]) => !edited.has(path))));
    const withFindings = new Set(reported.flatMap(readers));
    // A user's profile is compared with the system's, and a configuration with both.
    const isSystemEdited = [...edited].some((path) => placeOf(files, path).source === 'system');
    const mayDiffer = (path: string): boolean =>
      !outlines[path] || (isSystemEdited && placeOf(files, path).source !== 'system');
    return paths.filter((path) => edited.has(path) || withFindings.has(path) || mayDiffer(path));
  },
};

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `NeuroBook profiles (\`*.profile.tsx\`): begin one with \`${program} profile new KEY\`. After an edit, \`profile preview KEY\` runs it and shows the prompt that it makes.`,
      `NeuroBook Profile（\`*.profile.tsx\`）：用 \`${program} profile new KEY\` 新建；修改后用 \`profile preview KEY\` 运行并查看生成的提示词。`,
    ),
  shortcut,
};
