/** What a program can see of a build: its names, and the shapes of its answers. It needs no test runner. */
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { LspClient } from '../support/lspClient';
import { CALLS, requestsIn } from './calls';

export interface Build {
  /** The folder with its `package.json` and `dist/`. */
  readonly home: string;
  /** The workspace. */
  readonly root: string;
  run(...args: string[]): Promise<{ status: number; stdout: string }>;
}

/** Runs its command line as a process. */
export function buildAt(home: string, root: string): Build {
  const options = { cwd: root, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } } as const;
  const run = async (...args: string[]) => {
    const { status, stdout } = spawnSync(process.execPath, [`${home}/dist/cli.js`, ...args], options);
    return { status: status!, stdout };
  };
  return { home, root, run };
}

/** Each key of a JSON value with its type, such as `.boxes[].next: number`. A null says nothing of the type. */
function shapeOf(value, at = ''): string[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return [`${at}: array`, ...new Set(value.flatMap((item) => shapeOf(item, `${at}[]`)))];
  if (typeof value !== 'object') return [`${at}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => shapeOf(inner, `${at}.${key}`));
}

function outline(answer): string[] {
  return [...(answer.error ? [`refusal ${answer.error.code}`] : []), ...shapeOf(answer)];
}

/** Each key of a JSON schema, and each value that it lists. */
function namesInSchema(schema, at: string): string[] {
  const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  // Rule ids are held by themselves, and all take the same levels.
  const properties = Object.entries(schema.properties ?? {}).filter(
    ([key]) => !key.includes('/') || key === 'core/encoding',
  );
  return [
    ...(schema.type ? [`${at}: ${schema.type}`] : []),
    ...values.map((value) => `${at} = ${value}`),
    ...(schema.anyOf ?? []).flatMap((each) => namesInSchema(each, at)),
    ...(schema.items ? namesInSchema(schema.items, `${at}[]`) : []),
    ...properties.flatMap(([key, inner]) => [`${at}.${key}`, ...namesInSchema(inner, `${at}.${key}`)]),
  ];
}

async function commandLineNames(build: Build, words: string[] = []): Promise<string[]> {
  const { stdout } = await build.run(...words, '--help');
  const [options, commands = ''] = stdout.split('\nOptions:\n')[1].split('\nCommands:\n');
  const flags = [...options.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)];
  const names = flags.map(([, flag, value]) => [...words, flag, ...(value ? ['VALUE'] : [])].join(' '));
  for (const [, word] of commands.matchAll(/^ {2}(?!help )([\w-]+)/gm)) {
    names.push(...(await commandLineNames(build, [...words, word])));
  }
  return names;
}

async function toolsOf({ home, root }: Build) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [`${home}/dist/cli.js`, 'mcp', '--allow-run'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: root }));
  const { tools } = await client.listTools();
  await client.close();
  return tools;
}

export async function namesOf(build: Build) {
  const read = (name: string) => JSON.parse(fs.readFileSync(`${build.home}/${name}`, 'utf8'));
  const { contributes } = read('package.json');
  const tools = await toolsOf(build);
  const editorSettings = [contributes.configuration].flat().flatMap(({ properties }) => Object.entries(properties));
  const names = {
    rules: JSON.parse((await build.run('rules', '--json')).stdout).rules.map(({ id }) => id),
    flags: await commandLineNames(build),
    tools: tools.flatMap(({ name, inputSchema }) => namesInSchema(inputSchema, name)),
    settings: namesInSchema(read('schemas/agent-contracts.schema.json'), ''),
    editorSettings: editorSettings.flatMap(([id, schema]) => namesInSchema(schema, id)),
    editorCommands: contributes.commands.map(({ command }) => command),
    views: Object.values<{ id: string }[]>(contributes.views).flatMap((views) => views.map(({ id }) => id)),
  };
  return {
    names: Object.fromEntries(Object.entries(names).map(([kind, list]) => [kind, [...new Set<string>(list)]])),
    requiredArguments: Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.required ?? []])),
  };
}

/** Makes every call in order. They change the workspace. */
export async function answersOf(build: Build): Promise<Record<string, string[]>> {
  const answers = {};
  for (const call of CALLS) {
    const { status, stdout } = await build.run(...call.split(' '), '--json');
    answers[call] = [`exit ${status}`, ...outline(JSON.parse(stdout))];
  }
  const commit = '-c user.name=test -c user.email=test@example.invalid commit -q -m start';
  for (const call of ['init -q', 'add .', commit]) execFileSync('git', call.split(' '), { cwd: build.root });
  const editor = new LspClient(build.root, {
    args: [`${build.home}/dist/cli.js`, 'lsp', '--stdio'],
    options: { ownClient: true },
  });
  try {
    const { capabilities } = await editor.initialize();
    answers['initialize'] = [...Object.keys(capabilities), ...capabilities.executeCommandProvider!.commands];
    await editor.until(() => editor.sent('agentContracts/didCheck').length > 0);
    answers['agentContracts/didCheck'] = shapeOf(editor.sent('agentContracts/didCheck')[0]);
    for (const [method, params] of requestsIn(build.root)) {
      const answer = await editor.request(`agentContracts/${method}`, params);
      // Which nodes have a tooltip or a command is how a view looks, which may change.
      const held = method === 'tree' ? { nodes: answer.nodes.map(({ id, label }) => ({ id, label })) } : answer;
      answers[`agentContracts/${method} ${Object.values(params)[0]}`] = outline(held);
    }
  } finally {
    await editor.stop();
  }
  return answers;
}
