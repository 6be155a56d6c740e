/** What the launcher does for the child's main code, which is loaded from the code cache and cannot do it itself. */
export interface Launcher {
  importFile(url: string): Promise<unknown>;
  writeCodeCaches(): void;
}
