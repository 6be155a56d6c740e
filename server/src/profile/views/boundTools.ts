import { toolWithKey } from '../edits/tools';
import type { Profile } from '../model/profile';
import type { FileSpan } from '../model/syntax/source';
import { toolsetOf, WORLD_TOOL } from '../model/toolset';
import { isCallOf, stringOf } from '../model/values';
import type { ToolInfo } from '../upstream/tools';

export interface ToolUse {
  readonly key: string;
  readonly span: FileSpan;
  /** The builtin tool's row. Undefined for a plugin's tool and for the author's own, of which we know nothing. */
  readonly info: ToolInfo | undefined;
  readonly effect: ToolInfo['effect'];
}

/** The tools that a profile binds, with what each can do as it is bound. */
export function toolUses(profile: Profile): ToolUse[] {
  return [...toolsetOf(profile).tools.values()].map(({ key, node, value }) => {
    // The author's own tool is never taken for a builtin, since it may use the key of a harmless one.
    const info = isCallOf(value, 'defineProfileTool') ? undefined : toolWithKey(key);
    const isReadOnly = isCallOf(value, WORLD_TOOL) && stringOf(value.items[0]?.value) === 'readonly';
    return { key, span: profile.headSpan(node), info, effect: isReadOnly ? undefined : info?.effect };
  });
}
