/** The child: loads one profile, and renders it as often as it is told to. */
import { Worker } from 'node:worker_threads';
import { connectHost, ProfileError } from '../../sdk/host';
import type { Commands, FromChild } from '../childMessages';
import { ask, receive, send } from './channel';
import { describeProfile } from './description';
import { keepChildrenInGroup, printAtOnce } from './environment';
import { defaultExportOf } from './evaluate';
import { fixClock } from './fixedClock';
import type { Launcher } from './launcher';
import { missingPreset } from './missingPresets';
import { callPlaceholder } from './placeholders';
import { renderProfile } from './renderProfile';
import { withStandIns } from './sdkRegistry';
import { siteOf } from './site';
import { validDefinition, type Definition } from './validation';

function failure(error: unknown): Extract<FromChild, { failed: unknown }> {
  const site = siteOf(error);
  if (error instanceof ProfileError) return { failed: error.text, site };
  return {
    failed: error instanceof Error && error.name === 'Error' && error.message ? error.message : String(error),
    site,
  };
}

async function serve({ importFile, writeCodeCaches }: Launcher): Promise<void> {
  let definition: Definition;
  const commands: Commands = {
    async load({ code, cwd, hasFixedClock }) {
      process.chdir(cwd);
      if (hasFixedClock) fixClock();
      if (/\b(?:child_process|cluster)\b/.test(code)) keepChildrenInGroup();
      definition = validDefinition(await defaultExportOf(code, importFile));
      return describeProfile(definition);
    },
    async render(job) {
      const rendering = await renderProfile(definition, job);
      writeCodeCaches();
      return rendering;
    },
  };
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

export function start(launcher: Launcher): void {
  // The watchdog also keeps the process alive while a profile waits for something that never comes.
  new Worker(`${__dirname}/profile-watchdog.js`, { argv: process.argv.slice(2), stdout: true, stderr: true });
  Error.stackTraceLimit = 64;
  printAtOnce();
  connectHost({
    vouches: (name) => ask('vouches', name),
    vouchesForPolicy: (name) => ask('vouchesForPolicy', name),
    frontMatter: (text) => ask('frontMatter', text),
    presets: (kind, folders) => ask('presets', kind, folders),
    projectFields: (workspace, name) => ask('projectFields', workspace, name),
    placeholder: callPlaceholder,
    missingPreset,
  });
  // A throw in one of the profile's timers fails the step that is running, and ends the child with it.
  process.on('uncaughtException', (error) => {
    send({ ...failure(error), isFatal: true });
    process.exit(1);
  });
  // Loads the SDK while our parent is still building the profile, which is likely to import it.
  withStandIns('profileSdk');
  void serve(launcher);
}
