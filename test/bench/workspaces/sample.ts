export type Files = Readonly<Record<string, string>>;

/** The files of a workspace, and what a check that really read them must say. */
export interface Sample {
  readonly files: Files;
  /** How many of the files are ours. */
  readonly checked: number;
  /** The rule of each error and warning, sorted. Unknown for real files. */
  readonly faults?: readonly string[];
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function below(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}

export function merged(parts: readonly Files[]): Files {
  return Object.fromEntries(parts.flatMap((files) => Object.entries(files)));
}

export function together(...samples: Sample[]): Sample {
  return {
    files: merged(samples.map(({ files }) => files)),
    checked: samples.reduce((sum, { checked }) => sum + checked, 0),
    faults: samples.flatMap(({ faults = [] }) => faults).sort(),
  };
}

export function namesIn({ files }: Sample, ending: string): string[] {
  return Object.keys(files).filter((name) => name.endsWith(ending));
}

export function kilobytes({ files }: Sample, names: readonly string[]): number {
  return Math.round(names.reduce((sum, name) => sum + Buffer.byteLength(files[name]), 0) / 1000);
}
