// What the facts of the further languages let the commands answer.
import { expect, test } from 'vitest';
import { trusted } from '../support/code-server.ts';

/** A line says `sure` if it calls `File.shut`, and `maybe` if nothing shows which `shut` it calls. */
const NAMESAKES = {
  'a.rb': `class File2
  def shut; end
end
class Socket2
  def shut
    @file = File2.new
    @file.shut # sure
    shut
    other.shut # maybe
  end
end`,
  'a.php': `<?php class File2 { function shut() {} }
class Socket2 {
  private $file;
  function __construct(File2 $file) { $this->file = $file; }
  function shut($other) {
    $this->file->shut(); // sure
    $this->shut();
    $other->shut(); // maybe
  }
}`,
  'a.cs': `class File2 { public void shut() {} }
class Socket2 {
  File2 file;
  void shut() {
    file.shut(); // sure
    shut();
  }
}`,
  'a.kt': `class File2 { fun shut() {} }
class Socket2(val file: File2) {
  fun shut() {
    file.shut() // sure
    shut()
  }
}`,
  'a.m': `@implementation File2
- (void)shut {}
@end
@implementation Socket2
- (void)shut:(File2 *)file {
  [file shut]; // sure
  [self shut];
  [[self other] shut]; // maybe
}
@end`,
  'a.ex': `defmodule Disk.File2 do
  def shut(x), do: x
end
defmodule Socket2 do
  def shut(x) do
    Disk.File2.shut(x) # sure
    shut(x)
  end
end`,
  'a.pm': `package Disk::File2;
sub shut { }
package Socket2;
sub shut {
  Disk::File2->new->shut; # sure
  $self->shut;
  $other->shut; # maybe
}`,
};

test.each(Object.entries(NAMESAKES))('namesakes are told apart in %s', (path, text) => {
  const { stdout } = trusted({ [path]: text }).reliary(['callers', 'File2.shut']);
  const listed = [...stdout.matchAll(/^ +(\? )?([\d,]+)/gm)].flatMap(([, doubt, lines]) =>
    lines.split(',').map((line) => `${line} ${doubt ? 'maybe' : 'sure'}`),
  );
  const marked = text.split('\n').flatMap(
    (line, index) =>
      /(sure|maybe)$/
        .exec(line)
        ?.slice(1)
        .map((word) => `${index + 1} ${word}`) ?? [],
  );
  expect(listed).toEqual(marked);
});

test('a Nix path is found whether it is dotted or nested', () => {
  const box = trusted({
    'dotted.nix': '{\n  programs.git.enable = true;\n  services.git = 1;\n}\n',
    'nested.nix': '{\n  programs = {\n    git = { enable = false; };\n  };\n}\n',
  });
  expect(box.reliary(['def', 'programs.git']).stdout).toMatch(
    /^2 definitions.*\ndotted\.nix\n  2 .*\nnested\.nix\n  3 /,
  );
});

test.each([
  ['a.go', 'package a\nconst Old = 1\nvar names = map[int]string{Old: "a"}\n', '3'],
  ['a.go', 'package a\nconst Old = 1\nfunc f(n int) {\n\tswitch n {\n\tcase 2, Old:\n\t}\n}\n', '5'],
  ['a.sh', 'Old() { :; }\necho Old\n', '? 2'],
  ['a.c', '#define Old 1\nvoid f(void) {\n  goto Old;\n}\n', '? 3'],
])('how sure a use is in %s: %j', (path, text, site) => {
  expect(
    trusted({ [path]: text })
      .reliary(['refs', 'Old', '--anchor-file', path])
      .stdout.split(/^\d+ uses?/m)[1],
  ).toContain(`\n  ${site}`);
});
