import type { Host } from '../../host';

export function registerDevcodexCommands(_host: Host): void {}
