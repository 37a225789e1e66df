import { expect, test } from 'vitest';
import { languageOf } from '../../src/code/languages/choose.ts';

const nameOf = (path: string, text: string) => languageOf(path, Buffer.from(text)).name;

test.each([
  ['Python', '"""A long story, told in\nmany plain words that go on."""\nimport os\n\ndef main():\n    pass\n'],
  ['Go', '// Copyright\npackage shop\n\nfunc Close() error {\n\treturn nil\n}\n'],
  ['Rust', 'use std::io;\n\npub fn close() {\n    let mut n = 1;\n}\n'],
  ['TypeScript', 'const fs = require("fs");\nfunction close(a) {\n  fs.close(a);\n}\n'],
  ['Java', 'package shop;\n\nimport java.util.List;\n\nclass Cart {}\n'],
  ['C++', '#include <stdio.h>\nstatic int n;\n'],
  ['Ruby', 'class Cart < Base\n  def empty?\n    true\n  end\nend\n'],
  ['PHP', '<?php\necho 1;\n'],
  ['Lua', 'local function close(file)\n  file:close()\nend\n'],
  ['Shell', 'if true; then\n  echo 1\nfi\n'],
  ['Vue', '<!-- A row. -->\n<template>\n  <p />\n</template>\n'],
])('%s is known by its content', (language, text) => {
  expect(nameOf('a.unknown', text)).toBe(language);
});

test('a language with no row is read by the nearest', () => {
  expect(nameOf('a.glsl', 'vec4 shade(vec2 at) {\n  return mix(a, b, at.x);\n}\n')).toBe('C++');
});

test.each([
  ['prose', 'We import the goods by sea, and then\nwe let them rest for a while in port.\nimport duties\n'],
  ['a page with an example', 'Usage\n\n```python\nimport os\ndef main():\n    pass\n```\n'],
  ['JSON', '{\n  "import os": "def main():"\n}\n'],
  ['YAML', 'name: build\nsteps:\n  - run: make(all)\n    with:\n      level: 2\n'],
  ['settings', '[core]\nname = "a"\npath = /usr/bin\n'],
  ['a server’s settings', 'server {\n  listen 80;\n  root /srv;\n}\n'],
  ['a table', 'name,size\nclose(),1\nopen(),2\n'],
  ['a patch', 'diff --git a/a.py b/a.py\n@@ -1 +1 @@\n def main():\n'],
  ['nothing', ''],
])('%s stays plain text', (_, text) => {
  expect(nameOf('a.unknown', text)).toBe('Text');
});

test('a name says more than the content, and a first line more than a guess', () => {
  expect(nameOf('notes.txt', 'import os\ndef main():\n    pass\n')).toBe('Text');
  expect(nameOf('Rakefile', '')).toBe('Ruby');
  expect(nameOf('run', '#!/usr/bin/env perl\nimport os\n')).toBe('Perl');
});

test('a header is Objective-C only if it says so', () => {
  expect(nameOf('a.h', '// Cart\n@interface Cart : NSObject\n@end\n')).toBe('Objective-C');
  expect(nameOf('a.h', '/**\n * @interface is a word here\n */\nint close(void);\n')).toBe('C++');
});
