/** Guesses a program's data folder from the known layouts, and the other way round, without reading the disk. */
import { canonical, join } from '../../core/paths';
import { ALL_USERS_LAYOUT, LAYOUTS, type Layout } from '../upstream/layouts';

type Part = keyof Layout;

function forAllUsers(part: Part): string | undefined {
  const { variable, folder } = ALL_USERS_LAYOUT[part];
  const base = process.env[variable];
  return base ? join(canonical(base), folder) : undefined;
}

function counterparts(folder: string, part: Part, other: Part): string[] {
  const nearby = LAYOUTS.filter((layout) => layout[part] === '' || folder.endsWith(`/${layout[part]}`)).map((layout) =>
    join(folder, layout[part].replace(/[^/]+/g, '..'), layout[other]),
  );
  const apart = folder === forAllUsers(part) ? forAllUsers(other) : undefined;
  return apart === undefined ? nearby : [...nearby, apart];
}

export function programsNear(state: string): string[] {
  return counterparts(state, 'state', 'program');
}

export function statesNear(program: string): string[] {
  return counterparts(program, 'program', 'state');
}
