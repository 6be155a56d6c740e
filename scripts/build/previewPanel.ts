import { bundle } from './bundle';

/** The Chromium of the oldest editor that we support. */
const BROWSER = { platform: 'browser', target: 'chrome122', format: 'iife' } as const;

export async function buildPreviewPanel(): Promise<void> {
  await Promise.all([
    bundle('client/src/webview/main.ts', 'preview/page.js', BROWSER),
    bundle('client/src/webview/styles/index.css', 'preview/page.css', BROWSER),
  ]);
}
