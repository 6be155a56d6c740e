/** The `.nbook/config.json` files. They also hold provider keys, so nothing outside `agent` leaves this module. */
import { query, type Files } from '../../core/files/files';
import { parseJson, propertyAt, spanOf, valueOf, type JsonNode, type JsonProperty } from '../../core/json/document';
import { dirname, join } from '../../core/paths';
import type { Span, TextFile } from '../../core/text/textFile';
import { DATA_FOLDER, installationOf, type Installation } from './roots';

export const CONFIG_NAME = 'config.json';
const CONFIG = `${DATA_FOLDER}/${CONFIG_NAME}`;

export function isConfigPath(path: string): boolean {
  return path.endsWith(`/${CONFIG}`);
}

/** The global config, or that of a project. */
export function configPath({ workspace }: Installation, project = ''): string {
  return join(workspace, project, CONFIG);
}

function agentPropertyIn({ text }: TextFile): JsonProperty | undefined {
  const { root, fault } = parseJson(text);
  const agent = fault ? undefined : propertyAt(root, 'agent');
  return agent?.value.type === 'object' ? agent : undefined;
}

/** The `agent` section of a config. Undefined when the file is missing or broken, or has no such section. */
export const agentSectionOf = query((files, path): JsonNode | undefined => {
  const file = files.read(path);
  return file && agentPropertyIn(file)?.value;
});

/** What one config says about one profile, as plain JSON. Each part is undefined when it is not there. */
export interface ProfileConfig {
  /** The policy for all profiles: the layer `global` or `project`. */
  readonly runtimeDefaults: unknown;
  /** The policy for this profile: the layer `global-profile` or `project-profile`. */
  readonly runtime: unknown;
  readonly settings: unknown;
}

export function profileConfigIn(files: Files, path: string, key: string): ProfileConfig {
  const at = (...names: string[]): unknown => {
    const property = propertyAt(agentSectionOf(files, path), ...names);
    return property && valueOf(property.value);
  };
  return {
    runtimeDefaults: at('profileRuntimeDefaults'),
    runtime: at('profiles', key, 'runtime'),
    settings: at('profiles', key, 'settings'),
  };
}

/** The spans of a config that must never be shown: all but its `agent` section, or all if it does not parse. */
export function configSecrets(file: TextFile): Span[] {
  const agent = agentPropertyIn(file);
  const { length } = file.text;
  const { start, end } = agent ? spanOf(agent.node) : { start: length, end: length };
  const indentStart = file.text.slice(0, start).trimEnd().length;
  return [
    { start: 0, end: indentStart },
    { start: end, end: length },
  ];
}

/** The installation of a config, which lies in the workspace or in one of its projects. */
export function installationOfConfig(files: Files, path: string): Installation {
  return installationOf(files, dirname(dirname(path)));
}
