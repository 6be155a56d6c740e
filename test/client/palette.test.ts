import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from '../support/workspace';

const read = (name: string) => fs.readFileSync(`${ROOT}/${name}`, 'utf8');

test('a test in the real editor runs every command of the palette', () => {
  const { commands, menus } = JSON.parse(read('package.json')).contributes;
  const titles = JSON.parse(read('package.nls.json'));
  const hidden = menus.commandPalette.filter(({ when }) => when === 'false').map(({ command }) => command);
  const tests = ['ui', 'suite']
    .flatMap((folder) => fs.readdirSync(`${ROOT}/test/editor/${folder}`).map((name) => `test/editor/${folder}/${name}`))
    .map(read)
    .join('\n')
    .replaceAll('…', '');
  const isRun = ({ command, title }) =>
    tests.includes(`command('Agent Contracts: ${titles[title.slice(1, -1)]}')`.replace('…', '')) ||
    tests.includes(`executeCommand('${command}'`);
  const palette = commands.filter(({ command }) => !hidden.includes(command));
  expect(palette).not.toEqual([]);
  expect(palette.filter((each) => !isRun(each)).map(({ command }) => command)).toEqual([]);
});
