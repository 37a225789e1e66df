import { expect, test } from 'vitest';
import { isManagedByProfile } from '../../src/integrations/hooks/codex-rules.ts';
import { sandbox } from '../support/sandbox.ts';

const RULES = '<key>requirements_toml_base64</key>';

test.each([
  [false, {}],
  [false, { 'Managed Preferences/com.apple.dock.plist': RULES, 'Managed Preferences/ada/com.apple.wifi.plist': '' }],
  [false, { 'Preferences/com.openai.codex.plist': '<key>NSWindow Frame</key>' }],
  [true, { 'Managed Preferences/com.openai.codex.plist': RULES }],
  [true, { 'Managed Preferences/ada/com.openai.codex.plist': 'bplist00_\x10\x12config_toml_base64' }],
])("on macOS, Codex is managed: %s, with %j in the system's library", (isManaged, files) => {
  const box = sandbox(files);
  expect(isManagedByProfile(box.env, box.project)).toBe(isManaged);
});
