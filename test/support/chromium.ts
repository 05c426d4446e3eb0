import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath =
    process.env.TENANTRY_CHROMIUM ||
    (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
      .find(existsSync);
  if (!executablePath)
    throw new Error("The console can't be tested: there is no chromium on PATH, and TENANTRY_CHROMIUM is not set.");
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
