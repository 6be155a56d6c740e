/** `dist/profile-child.js`: runs one profile. Its arguments are its temporary folder and its parent's process id. */
import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { connectHost, ProfileError } from '../../sdk/host';
import { BUNDLE_NAME, type Commands, type FromChild } from '../process/protocol';
import { ask, receive, send } from './channel';
import { FOLDER } from './abandon';
import { describeProfile } from './description';
import { keepChildrenInGroup, printAtOnce } from './environment';
import { callPlaceholder } from './placeholders';
import { renderProfile } from './renderProfile';
import { exposeSdk } from './sdkRegistry';
import { siteOf } from './site';
import { validDefinition, type Definition } from './validation';

let definition: Definition;

const commands: Commands = {
  async load(code) {
    if (/\b(?:child_process|cluster)\b/.test(code)) keepChildrenInGroup();
    const file = `${FOLDER}/${BUNDLE_NAME}`;
    fs.mkdirSync(FOLDER, { mode: 0o700 });
    fs.writeFileSync(file, code);
    definition = validDefinition(((await import(pathToFileURL(file).href)) as { default?: unknown }).default);
    return describeProfile(definition);
  },
  render: (job) => renderProfile(definition, job),
};

function failure(error: unknown): FromChild {
  const site = siteOf(error);
  if (error instanceof ProfileError) return { failed: error.text, site };
  return {
    failed: error instanceof Error && error.name === 'Error' && error.message ? error.message : String(error),
    site,
  };
}

async function serve(): Promise<void> {
  for (;;) {
    const message = receive();
    if (!('command' in message)) continue;
    try {
      send({ done: await commands[message.command](message.argument as never) });
    } catch (error) {
      send(failure(error));
    }
  }
}

// It also keeps the process alive while a profile waits for something that never comes.
new Worker(`${__dirname}/profile-watchdog.js`, { argv: process.argv.slice(2), stdout: true, stderr: true });
Error.stackTraceLimit = 64;
printAtOnce();
exposeSdk();
connectHost({
  vouches: (name) => ask('vouches', name),
  frontMatter: (text) => ask('frontMatter', text),
  presets: (kind, folders) => ask('presets', kind, folders),
  projectFields: (workspace, name) => ask('projectFields', workspace, name),
  placeholder: callPlaceholder,
});
// A throw in one of the profile's timers fails the step that is running, and ends the child with it.
process.on('uncaughtException', (error) => {
  send(failure(error));
  process.exit(1);
});
void serve();
