// Swift's enumerations, property wrappers and argument labels.
import { expect, test } from 'vitest';
import { outlineFile } from '../../src/code/query/describe.ts';
import { checkCallers, checkReferences, projectOf } from './check-callers.ts';

test('every case of a list is defined', () => {
  const project = projectOf({ 'a.swift': 'enum Tab { case a, b, c(Int), d\n  case e = 1, f = 2, g, h }' });
  expect(outlineFile(project, 'a.swift').entries.map(({ name }) => name.split('.').at(-1))).toEqual([
    'Tab',
    ...'abcdefgh',
  ]);
});

test('a case in a pattern belongs to the value that is matched', () =>
  checkReferences('Fault.large', {
    'a.swift': `enum Fault { case large(Int) }
enum Size { case large(Int) }
func check(size: Size, fault: Fault) {
  switch size {
  case let .large(n):
    if case .large(_) = fault {} // YES
  }
  switch fault {
  case let .large(n): break // YES
  }
}`,
  }));

const page = (marks) => ({
  'a.swift': `class Theme { var color = 1 }
struct Page: View {
  @Environment(Theme.self) private var theme
  @State var draft = Theme()
  init() { _draft = State(initialValue: Theme()) }${marks.wrapper ?? ''}
  var body: some View {
    Text(theme.color)${marks.color ?? ''}
    Picker(selection: $draft.color)${marks.color ?? marks.wrapper}
      .tint(color: 1)
  }
}`,
});

test("a wrapped property is used through its wrapper's names", () =>
  checkReferences('Page.draft', page({ wrapper: ' // YES' })));

test('a wrapper can give the type, and a method has no fields to fill', () =>
  checkReferences('Theme.color', page({ color: ' // YES' })));

test("a type parameter has the extensions of its library's bound", () =>
  checkCallers('View.framed', {
    'a.swift': `extension View { func framed() {} }
func show<Content: View>(content: Content) {
  content.framed() // YES
}`,
  }));

test("a type that a library's protocol leaves open may be one of ours", () =>
  checkReferences('Posts.count', {
    'a.swift': `struct Posts { let count: Int }
struct Provider: TimelineProvider {}
func show(entry: Provider.Entry) {
  print(entry.count) // MAYBE
}`,
  }));
