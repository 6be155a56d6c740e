/** What code that comes from the code cache cannot do by itself. */
export interface Launcher {
  importFile(url: string): Promise<unknown>;
  writeCodeCaches(): void;
}
