import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { claimedIn, CORPUS } from '../robustness/corpus';
import { Dice, mutate } from '../robustness/mutation';
import { FULL, UNWATCHED } from '../support/lspClient';
import { SEED } from '../support/property';
import { workspace } from '../support/workspace';
import { editorOn, eventually } from './editorOn';

const STEPS = Number(process.env.LSP_STEPS ?? 80);
const PLACES = ['.', 'a', 'a/乙 #2'];
const SETTINGS = [
  '{ "ignore": ["a"] }',
  '{ "ignore": ["**/*.md"] }',
  '{ "rules": { "devcodex/file-missing": "off" } }',
  '{',
];
const SEVERITIES = ['error', 'warning', 'info', 'hint'];

test.each([
  ['the client', FULL, 1],
  ['the server', UNWATCHED, 2],
])(
  'after each random change, while %s watches, the findings are those of a cold check',
  { timeout: STEPS * 2000 },
  async (_, capabilities, seed) => {
    const dice = new Dice(SEED + seed);
    const { client, folder } = await editorOn({}, { capabilities });
    const open = new Set<string>();
    /** The open documents whose text has been on the disk. */
    const saved = new Set<string>();
    const onDisk = (kind: 'isFile' | 'isDirectory') =>
      fs
        .readdirSync(folder.root, { recursive: true, encoding: 'utf8' })
        .filter((name) => fs.statSync(folder.path(name))[kind]())
        .sort();
    const report = (...names: string[]) => capabilities === FULL && client.changed(...names);
    const write = (files: Record<string, string>) => (folder.write(files), report(...Object.keys(files)));
    const changed = (text: string) => mutate(dice, text, dice.pick(Object.values(dice.pick(CORPUS)[1])));
    const withOne = (names: Iterable<string>, step: (name: string) => unknown) => () => {
      const name = dice.pick([...names]);
      return name !== undefined && step(name);
    };
    const remove = (name: string) => (fs.rmSync(folder.path(name), { recursive: true }), report(name));
    const addWorkspace = () => {
      const place = dice.pick(PLACES);
      const [, texts] = dice.pick(CORPUS);
      return write(Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${place}/${name}`, text])));
    };

    /** What `check` says of a copy in which every open document is saved, but for one that was saved and deleted. */
    async function cold() {
      const plain = (text: string) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
      for (const name of open) {
        if (folder.exists(name) && plain(folder.read(name)) === plain(client.text(name))) saved.add(name);
      }
      const counted = [...open].filter((name) => folder.exists(name) || !saved.has(name));
      const texts = [
        ...onDisk('isFile').map((name) => [name, folder.read(name)]),
        ...counted.map((name) => [name, client.text(name)]),
      ];
      const copy = workspace(Object.fromEntries(texts));
      for (const name of onDisk('isDirectory')) fs.mkdirSync(copy.path(name), { recursive: true });
      const { diagnostics } = await copy.json('check');
      return diagnostics
        .map(
          ({ rule, file, line, column, severity, message }) =>
            `${rule} ${file}:${line}:${column} ${severity} ${message.replaceAll(copy.root, folder.root)}`,
        )
        .sort();
    }

    async function published() {
      await client.settled();
      return [...client.shown]
        .flatMap(([uri, list]) =>
          list.map(
            ({ code, range: { start }, severity, message }) =>
              `${code} ${client.name(uri)}:${start.line + 1}:${start.character + 1} ${SEVERITIES[severity! - 1]} ${message}`,
          ),
        )
        .sort();
    }

    const rulesSeen = new Set<string>();
    for (let step = 0; step < STEPS; step++) {
      const files = onDisk('isFile');
      const folders = onDisk('isDirectory');
      const closed = claimedIn(Object.fromEntries(files.map((name) => [name, '']))).filter((name) => !open.has(name));
      const type = withOne(open, (name) => (saved.delete(name), client.change(name, changed(client.text(name)))));
      await dice.pick([
        ...[addWorkspace, addWorkspace, addWorkspace, type, type, type],
        () => write({ [`${dice.pick(PLACES)}/agent-contracts.json`]: dice.pick(SETTINGS) }),
        withOne(files, (name) => write({ [name]: changed(folder.read(name)) })),
        withOne(files, remove),
        withOne(
          files.filter((name) => name.endsWith('agent-contracts.json')),
          remove,
        ),
        withOne(folders, remove),
        withOne(
          folders,
          (name) => (fs.renameSync(folder.path(name), folder.path(`moved-${step}`)), report(name, `moved-${step}`)),
        ),
        withOne(closed, (name) => open.add(name) && client.open(name)),
        withOne(open, (name) => (write({ [name]: client.text(name) }), client.save(name))),
        withOne(open, (name) => (open.delete(name), saved.delete(name), client.close(name))),
      ])();
      const expected: string[] = await cold();
      if (capabilities === FULL) expect(await published(), `step ${step}`).toEqual(expected);
      else await eventually(published).toEqual(expected);
      for (const each of expected) rulesSeen.add(each.split(' ')[0]);
    }
    expect(new Set([...rulesSeen].map((rule) => rule.split('/')[0]))).toEqual(
      new Set(['core', 'csf', 'devcodex', 'profile']),
    );
  },
);
