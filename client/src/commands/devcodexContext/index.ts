import type { Host } from '../../host';

export function registerDevcodexContextCommands(_host: Host): void {}
