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

test('a property is found whatever stands above it', () => {
  for (const above of ['  var task: Task<Int, Error>?', ' var button: Button!'])
    checkReferences('A.swift:3 isRunning', {
      'A.swift': `class Sync {\n${above}\n  private var isRunning: Bool\n  init() {\n    isRunning = true // YES\n  }\n}`,
    });
});

test('a case of CodingKeys names its property', () =>
  checkReferences('A.swift:2 feedID', {
    'A.swift': `struct Entry: Codable {
  let feedID: Int
  enum CodingKeys: String, CodingKey {
    case feedID = "feed_id" // MAYBE
  }
}
struct Tag: Codable {
  let feedID: Int
  enum CodingKeys: String, CodingKey { case feedID }
}`,
  }));

test('two applications each mean their own type of one name', () => {
  const defaults = 'class Defaults {\n  static let shared = Defaults()\n  var theme = 0\n}';
  checkReferences('phone/Defaults.swift:3 theme', {
    'desk/Defaults.swift': defaults,
    'phone/Defaults.swift': defaults,
    'desk/views/A.swift': 'func a() { print(Defaults.shared.theme) }',
    'phone/views/B.swift': 'func b() { print(Defaults.shared.theme) } // YES',
    'shared/C.swift': 'func c() { print(Defaults.shared.theme) } // YES',
  });
});

test('an extension serves a value that has one of several types', () =>
  checkCallers('A.swift:2 names', {
    'A.swift': `extension Set {
  func names() -> [String] { [] }
}
class Feed {}
class Tag {}
class Box {
  func all(feeds: Int) -> Set<Feed> { [] }
  func all(tags: Int) -> Set<Tag> { [] }
  func show() { print(all(feeds: 1).names()) } // YES
}`,
  }));

test('an extension that may not apply proves nothing', () => {
  const files = (use) => ({
    'A.swift': `extension Rows { func compactMap(_ read: (Row) -> Int) -> [Int] { [] } }
extension Set { func contains(owner: Int, id: Int) -> Bool { true } }
class Row: Cursor {}
struct Status { let id: Int }
func show(statuses: [Status], all: Set<Status>) {
  ${use} // MAYBE
}`,
  });
  checkReferences('Status.id', files('print(statuses.compactMap { $0.id })'));
  checkCallers('Set.contains', files('print(all.contains(statuses[0]))'));
});

test('a type argument that is not inferred may be any subtype of its bound', () =>
  checkReferences('Viewer.caption', {
    'A.swift': `class Viewer: UIViewController { var caption = "" }
func load<T: UIViewController>() -> T { fatalError() }
func show() { print(load().caption) } // MAYBE`,
  }));

test('a case can be what a collection is searched for', () =>
  checkReferences('Rule.noFolders', {
    'A.swift': 'enum Rule { case noFolders }\nfunc a(rules: [Rule]) { print(rules.contains(.noFolders)) } // YES',
  }));

test('a method of Objective-C may be called from Swift', () =>
  checkCallers('Store.m:2 vacuum', {
    'Store.m': '@implementation Store\n- (void)vacuum {\n}\n@end\n',
    'A.swift': `class Cache { func vacuum() {} }
func a(store: Store) { store.vacuum() } // MAYBE
func b(cache: Cache) { cache.vacuum() }`,
  }));
