export type AbsoluteFsPath = string;
