import { sampleText, USER_ROOT, type Sample } from '../../server/src/profile/rules/examples';
import { checkInMemory, expectFindings, expectFixed } from '../support/findings';

export { sampleText, SYSTEM_ROOT, USER_ROOT } from '../../server/src/profile/rules/examples';
export type { Sample };

export const CRITIC = `${USER_ROOT}/critic.profile.tsx`;

type Texts = Record<string, string>;

/** A profile in the user root: whole text, or only what differs from a sound one. */
export function profile(sample: Sample | string = {}, root = USER_ROOT): Texts {
  if (typeof sample === 'string') return { [`${root}/critic.profile.tsx`]: sample };
  return { [`${root}/${sample.stem ?? sample.key ?? 'critic'}.profile.tsx`]: sampleText(sample) };
}

/** Asserts the marked findings, and no other error or warning. */
export const check = (sample: Sample | string, others: Texts = {}, also: string[] = []) =>
  expectFindings({ ...others, ...profile(sample) }, { also });

/** A fix appends to the import, and a sample sorts it, so both sides get the same first two lines. */
export async function fixes(before: Sample, after: Sample, { unsafe = true, imports = '', others = {} } = {}) {
  const [[path, text]] = Object.entries(profile(before));
  const head = text.split('\n').slice(0, 2).join('\n');
  const wanted = [
    head.replace('} from', `${imports && `, ${imports}`}} from`),
    ...sampleText(after).split('\n').slice(2),
  ];
  await expectFixed({ ...others, [path]: text }, { [path]: wanted.join('\n') }, { unsafe });
}

export async function messagesOf(files: Texts, rule: string) {
  const { diagnostics } = await checkInMemory(files);
  return diagnostics.filter((each) => each.rule === `profile/${rule}`).map((each) => each.message.en);
}

export const members = (members: Sample['members']): Sample => ({ members });
export const tools = (tools: string, top?: string): Sample => ({ members: { tools }, top });
export const prompt = (prompt: string, top?: string): Sample => ({ prompt, top });
export const appending = (nodes: string, top?: string) => prompt(`<AppendingSet>${nodes}</AppendingSet>`, top);

/** A file of the author's, whose exports are unknown to the checker. */
export const KIT = { [`${USER_ROOT}/kit.ts`]: 'export const kit: any = JSON.parse("{}");\n' };
export const USE_KIT = 'import {kit} from "./kit";';
