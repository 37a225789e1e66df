// Where the text does not settle a question, the answer says so.
import { expect, test } from 'vitest';
import { findImpact } from '../../src/code/change/impact/impact.ts';
import { calleesOf } from '../../src/code/query/graph.ts';
import { findCallers } from '../../src/code/query/references.ts';
import { suggestionsFor } from '../../src/code/query/missing.ts';
import { findSubject } from '../../src/code/query/subject.ts';
import { renderUses } from '../../src/code/report/references.ts';
import { checkCallers, checkReferences, projectOf } from './check-callers.ts';

const callersOf = (name, files) => renderUses(findCallers(projectOf(files), { name }), (flag) => flag);

test("a constructor's field is named by arguments and by a container's settings", () => {
  checkReferences('Mailer.sender', {
    'Mailer.php': `<?php
class Mailer {
  function __construct(private string $sender) {}
}
new Mailer(sender: 'a'); // MAYBE`,
    'services.yaml': "bind:\n  string $sender: 'a' # MAYBE\nMailer:\n  $sender: 'b' # MAYBE\n  sender: 'c'",
    'services.xml': '<argument key="$sender">a</argument> MAYBE',
    'schema.json': '{ "$sender": 1 }',
  });
});

test("Perl's variables are found in strings, under another sigil and through their package", () => {
  const files = (name, text) => ({
    'lib/A.pm': `package A;\nour $all;\nour @all;\nour %all;\n${text.replaceAll(`# ${name}\n`, '# YES\n')}1;\n`,
  });
  const text = `print "is $all."; # $
print '$all';
s/a/$all/; # $
print $A::all; # $
print $all[0]; # @
print "@all"; # @
print $#all; # @
print "\${all}s"; # $
print "$all[0]"; # @
print $all{key}; # %
print $A::all{key}; # %
`;
  for (const sigil of '$@%') checkReferences(`${sigil}all`, files(sigil, text));
});

test('a body in quotes may call', () => {
  checkCallers('tax', {
    'a.sql': `CREATE FUNCTION tax(a int) RETURNS int AS $$ SELECT 1 $$ LANGUAGE sql;
CREATE FUNCTION total() RETURNS int AS 'SELECT tax(1)' LANGUAGE sql; -- MAYBE
SELECT 'no tax (yet)';`,
  });
});

test('selectors that start alike are not told apart', () => {
  checkCallers('a.m:3 set', {
    'a.m': `@implementation A
- (void)set:(int)a x:(int)b {}
- (void)set:(int)a y:(int)b {}
- (void)go { [self set:1 x:2]; } // MAYBE
@end`,
  });
});

test("a call through a library's interface is counted for what may implement it", () => {
  const files = {
    'A.java': 'class A implements Runnable { public void run() {} }\nclass Plain { void run() {} }',
    'B.java': 'class B { void f(Runnable job) { job.run(); } }',
  };
  expect(callersOf('A.run', files)).toContain("+1 call of a library's run");
  expect(callersOf('Plain.run', files)).toBe('No calls to Plain.run');
  const verdicts = ['A.run', 'Plain.run'].map((name) => findImpact(projectOf(files), { name }).verdict);
  expect(verdicts).toEqual(['moderate', 'low']);
});

test('a name with no brackets may be a call', () => {
  const snapshot = projectOf({ 'a.scala': 'object A {\n  def size: Int = 1\n  def next = size + 1\n}\n' });
  expect(calleesOf(snapshot, findSubject(snapshot, { name: 'next' }).definitions[0]).unsettled).toEqual(['size']);
});

test('what is no definition to us is not said to be absent', () => {
  expect(callersOf('<+>', { 'a.hs': 'a <+> b = a\nf = 1 <+> 2\n' })).toContain('search for its literal text');
  const snapshot = projectOf({ 'Card.vue': '<template><p/></template>\n' });
  expect(suggestionsFor(snapshot, findSubject(snapshot, { name: 'Card' }))).toEqual(['Card.vue']);
});
