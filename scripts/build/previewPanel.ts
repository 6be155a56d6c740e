import { bundle } from './bundle';

/** The Chromium of the oldest editor that we support. */
const BROWSER = { platform: 'browser', target: 'chrome122', format: 'iife' } as const;

export async function buildPreviewPanel(): Promise<void> {
  await Promise.all([
    bundle('client/src/preview/main.ts', 'preview/page.js', BROWSER),
    bundle('client/src/preview/styles/index.css', 'preview/page.css', BROWSER),
  ]);
}
