// Uses that stand in templates, strings and settings, or that a framework makes. In each project, the lines with `YES`
// are the sure uses of the name, those with `MAYBE` the uncertain ones, and there are no others.
import { describe, expect, test } from 'vitest';
import { findChains } from '../../src/code/query/chains.ts';
import { findReferences } from '../../src/code/query/references.ts';
import { projectOf } from './check-callers.ts';

function checkUses(name, files) {
  const marked = Object.entries(files).flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, index) => /\b(?:YES|MAYBE)\b/.exec(line)?.map((mark) => `${path}:${index + 1} ${mark}`) ?? []),
  );
  for (const lineEnd of ['\n', '\r\n']) {
    const saved = Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', lineEnd)]);
    const { sites } = findReferences(projectOf(Object.fromEntries(saved)), { name, includeTests: true }).uses;
    const found = new Set(sites.map(({ path, line, sure }) => `${path}:${line} ${sure ? 'YES' : 'MAYBE'}`));
    expect([...found].sort()).toEqual(marked.sort());
  }
}

const ORDER = { 'shop/order.py': 'class Order:\n    def total(self): pass\n    def net_total(self): pass\n' };
const CSHARP = {
  'Shop/Order.cs':
    'namespace Shop;\npublic class Order { public List<Line> Lines { get; set; } public int Total { get; set; } }\npublic class Line { public int Total { get; set; } }\n',
};
const NOTE = `import { Component } from '@angular/core';
export class Tag { name = ''; }
export class Author { name = ''; }
@Component({ selector: 'app-note', templateUrl: './views/note.html' })
export class Note implements OnInit { name = ''; tags: Tag[] = []; tag$: Observable<Tag>; author(): Author {} }
`;

// prettier-ignore
describe.each([
  ['templates', [
    ['a helper in ERB', 'Shop.price_tag', { 'app/helpers/shop.rb': 'module Shop\n  def price_tag(a)\n  end\nend\n', 'app/views/a.html.erb': '<p>price_tag</p>\n<%= price_tag(@a) %> YES\n<%# price_tag %>\n<%= x.price_tag %> MAYBE\n' }],
    ["a server's hole in a script's string", 'Order.net_total', { ...ORDER, 'a.html': `<img :src="'/a/{{ order.net_total }}/b'"> MAYBE\n` }],
    ["a handler of Thymeleaf", 'app.toggle', { 'app.js': 'function toggle() {}\n', 'a.html': '<a th:onclick="toggle([[${id}]])"> MAYBE</a>\n' }],
    ["Livewire's script", 'Cart.clear', { 'Cart.php': '<?php class Cart { function clear() {} }\n', 'a.blade.php': '<script>\n$wire.clear(); MAYBE\n</script>\n' }],
    ["a list of Razor's tag helper", 'Order.Lines', { ...CSHARP, 'Shop/A.cshtml': '@model Order\n<select asp-items="Model.Lines"></select> YES\n' }],
    ['a namespace in the name of a class', 'Admin::Users#show', { 'admin/users.rb': 'class Admin::Users\n  def show; end\n  def a; show; end # YES\nend\n', 'api/users.rb': 'class Api::Users\n  def show; end\n  def a; show; end\nend\n' }],
    ['an action of Stimulus', 'Cart.clear', { 'cart.js': 'export default class Cart { clear() {} }\n', 'a.twig': '<a data-action="click->shop-cart#clear"> MAYBE</a>\n<a href="a#clear"></a>\n' }],
    ["a script in ERB", 'app.toggle', { 'app.js': 'function toggle() {}\n', 'a.html.erb': '<a onclick="toggle()"> MAYBE</a>\n<script>\n// toggle\ntoggle(<%= 1 %>); MAYBE\n</script>\n<%= toggle %>\n' }],
    ['a call in any attribute', 'app.toggle', { 'app.js': 'function toggle() {}\n', 'a.hbs': '<a hx-on:htmx:after-swap="if (a) toggle()"> MAYBE</a>\n<a hx-vals=\'js:{ on: toggle() }\'> MAYBE</a>\n<a href="javascript:toggle(1)"> MAYBE</a>\n<a data-run="toggle(this)"> MAYBE</a>\n<a href="/toggle">toggle()</a>\n' }],
    ['Blade', 'helpers.icon', { 'helpers.php': '<?php\nfunction icon($a) {}\n', 'a.blade.php': "<p>an icon(1)</p>\n{{ icon('a') }} YES\n@if(icon(1)) YES\n{{-- icon(2) --}}\n" }],
    ['Django', 'Order.total', { ...ORDER, 'templates/a.html': '<p>The total is\n{{ order.total|floatformat }} MAYBE\n{# order.total #}\n{% if cart.order.total %} MAYBE\n<script>show({{ order.total }}) /* MAYBE */</script></p>\n', 'templates/mail.txt': 'The total\n{{ order.total }} MAYBE\n' }],
    ["no browser's expression for the server's code", 'Order.total', { ...ORDER, 'a.html': '<p ng-if="order.total">{{ order.total }}</p>\n', 'b.j2': '{{ order.total }} MAYBE\n' }],
    ['a filter', 'extras.money', { 'extras.py': 'def money(a): pass\n', 'a.html': '<p>money</p>\n{{ a|money }} MAYBE\n{{ a.money }}\n' }],
    ['Twig, by a getter', 'Post.getTitle', { 'Post.php': '<?php\nclass Post { function getTitle() {} }\n', 'a.html.twig': '<p>title</p>\n{{ post.title }} MAYBE\n' }],
    ['Thymeleaf, by a getter', 'Pet.getName', { 'Pet.java': 'class Pet { String getName() {} }\n', 'a.html': '<p>name</p>\n<p th:text="${pet.name}"> MAYBE</p>\n<input th:field="*{name}"> MAYBE\n<p th:text="#{name}"></p>\n' }],
    ['Go', 'Page.Title', { 'page.go': 'package web\ntype Page struct { Title string }\n', 'a.gohtml': '{{/* gotype: example.com/web.Page */}}\n{{ .Title }} YES\n{{ range .Posts }}\n{{ .Title }} MAYBE\n{{ end }}\n' }],
    ['Handlebars', 'Card.title', { 'card.js': 'class Card { get title() {} }\n', 'card.hbs': '<p>title</p>\n{{#if title}} MAYBE\n{{!-- title --}}\n' }],
    ["Angular's component", 'Note.name', { 'note.ts': NOTE, 'views/note.html': '<p>name</p>\n{{ name }} YES\n<a [title]="this.name"> YES\n{{ author().name }}\n<b *ngFor="let tag of tags">{{ tag.name }}</b>\n', 'other.html': '<app-note [name]="a"> YES</app-note>\n' }],
    ["Angular's variables", 'Tag.name', { 'note.ts': NOTE, 'views/note.html': '{{ name }}\n@for (tag of tags; track tag.name) { YES\n}\n<p *ngIf="tag$ | async as one">{{ one?.name }}</p> YES\n<ng-template let-any>{{ any.name }}</ng-template> MAYBE\n' }],
    ['Angular in a string', 'A.save', { 'a.ts': '@Component({\n  template: `\n  <a (click)="save()">save</a> YES\n`})\nexport class A { save() {} }\n@Component({ template: `<a (click)="save()"></a>` })\nexport class B { save() {} }\n' }],
    ["Angular's host, and a string with holes", 'A.save', { 'a.ts': "@Component({\n  host: { '(drop)': 'save($event)' }, // YES\n  templateUrl: './a.html'\n})\nexport class A { save() {} }\n", 'a.html': '<a [title]="`${save()}%`"> YES</a>\n' }],
    ["a constant in Twig", 'Profiles.COOKIE', { 'Profiles.php': '<?php\nnamespace App;\nclass Profiles { const COOKIE = 1; }\n', 'a.html.twig': "<p>{{ constant('\\\\App\\\\Profiles::COOKIE') }} MAYBE</p>\n" }],
    ["XAML's styles", 'Recorder.IsRecording', { 'Recorder.cs': 'class Recorder { public bool IsRecording { get; set; } }\n', 'A.xaml': '<Page xmlns:x="a"><Style>\n<Trigger Property="IsRecording"/> MAYBE\n</Style></Page>\n' }],
    ["Razor's model", 'Order.Total', { ...CSHARP, 'Shop/A.cshtml': '@model Order\n<p>Total</p>\n@Model.Total YES\n<input asp-for="Total"> YES\n@foreach (var line in Model.Lines) {\n<p>@line.Total</p>\n}\n' }],
    ["Razor's component", 'Cart.Save', { 'Cart.razor': '<a @onclick="Save">Save</a> YES\n@code {\n  void Other() { Save(); } // YES\n}\n', 'Cart.razor.cs': 'public partial class Cart { void Save() {} }\n', 'Else.razor': '<a @onclick="Save"></a>\n@code {\n  void Save() {}\n}\n' }],
    ["Razor's base class", 'Toasts.Heading', { 'Toasts.cs': 'namespace Shop;\npublic class Toasts { public string Heading; }\npublic class Other { public string Heading; }\n', 'Toast.razor': '@inherits Toasts\n<h5>@Heading</h5> YES\n' }],
    ["Razor's tags", 'Wait', { 'Wait.razor': '@code {\n}\n', 'Page.razor': '<a @onclick="Save">a</a>\n<Wait Text="a" /> YES\n' }],
    ['XAML', 'Main.OnSave', { 'Main.xaml.cs': 'namespace Shop;\npartial class Main { void OnSave() {} }\nclass Other { void OnSave() {} }\n', 'Main.xaml': '<Window xmlns:x="a" x:Class="Shop.Main">\n<Button Click="OnSave"/> YES\n</Window>\n', 'Other.xaml': '<Window xmlns:x="a" x:Class="Shop.Other">\n<Button Click="OnSave"/>\n</Window>\n' }],
    ["XAML's bindings", 'Order.Total', { ...CSHARP, 'A.xaml': '<Page xmlns:x="a" x:DataType="m:Order">\n<Label Text="{Binding Total}"/> YES\n<DataTemplate>\n<Label Text="{Binding Path=Total}"/> MAYBE\n</DataTemplate></Page>\n' }],
    ['EJS', 'format.money', { 'format.js': 'exports.money = function () {};\n', 'a.ejs': '<p>money</p>\n<%= format.money(1) %> MAYBE\n' }],
    ["Vue's tags with dashes", 'row.FancyRow', { 'row.ts': 'export const FancyRow = define({});\n', 'a.vue': "<template>\n<fancy-row/> MAYBE\n</template>\n<script setup>\nimport { FancyRow } from './row'; // YES\n</script>\n" }],
    ['Astro', 'card.Card', { 'card.tsx': 'export function Card() {}\n', 'a.astro': "---\nimport { Card } from './card'; // YES\n---\n<p>Card</p>\n<Card /> YES\n" }],
    ["Astro's attributes", 'Quote.text', { 'types.ts': 'export interface Quote { text: string }\nexport interface Wall { quotes: Quote[] }\n', 'Wall.astro': "---\nimport type { Wall as Props } from './types';\nconst { quotes } = Astro.props;\n---\n{quotes.map((each) => each.text)} YES\n", 'One.astro': "---\nimport type { Quote } from './types';\ntype Props = Quote;\nconst { text } = Astro.props; // YES\n---\n", 'Quote.astro': '---\ninterface Props { text: string }\nAstro.props.text;\n---\n', 'a.astro': "---\nimport Wall from './Wall.astro';\nimport One from './One.astro';\nimport Quote from './Quote.astro';\n---\n<Wall quotes={[{ text: 'a' }]} /> MAYBE\n<Wall first={{ id: 1, text: 'a' }} last={{ id }} /> MAYBE\n<One text=\"a\" /> YES\n<Quote text=\"a\" />\n" }],
    ['MDX', 'card.Card', { 'card.tsx': 'export function Card() {}\n', 'a.mdx': "import { Card } from './card'; // YES\n\nA Card is `<Card />`.\n\n<Card /> YES\n" }],
    ['a notebook', 'sums.scale', { 'sums.py': 'def scale(n): pass\n', 'a.ipynb': '{"cells": [{"cell_type": "markdown", "source": ["scale(1)"]},\n{"cell_type": "code", "source": "# a\\nfrom sums import scale\\nscale(2)", "id": "YES"}]}\n' }],
    ['a kind that we do not know', 'Order.total', { ...ORDER, 'a.haml': '%p The total of it all\n%p= money total MAYBE\n', 'a.xyz': 'In all it is << total >> for you MAYBE\nThat is the total of it\nsum: order.total MAYBE\n', 'README.md': 'See order.total\n', 'locales/en.yml': 'a: order.total\n' }],
  ]],
  ['strings and settings', [
    ['a route of Rails', 'PostsController.publish', { 'posts_controller.rb': 'class PostsController\n  def publish\n  end\nend\nclass PagesController\n  def publish\n  end\nend\n', 'routes.rb': 'post "/publish", to: "posts#publish" # YES\npost "/a", to: "pages#publish"\n' }],
    ['a callable of PHP', 'Posts.show', { 'a.php': "<?php\nclass Posts { function show() {} }\nclass Pages { function show() {} }\n", 'web.php': "<?php\nget([Posts::class, 'show']); // YES\nget([\\Posts::class, 'show']); // YES\nget([Pages::class, 'show']);\nget('Posts@show'); // YES\n" }],
    ['a callable by its path', 'Posts.show', { 'a.php': '<?php\nnamespace App\\Web;\nclass Posts { function show() {} }\n', 'web.php': "<?php\nuse App\\Web as W;\nget([W\\Posts::class, 'show']); // YES\n" }],
    ['paths in settings', 'jobs.handle_upload', { 'app/jobs.py': 'def handle_upload(): pass\n', 'a.yml': 'task: jobs.handle_upload # MAYBE\nother: app.jobs.handle_upload # YES\nabout: Calls handle_upload when it is due\n# handle_upload\nhandle_upload: 1\n', 'a.json': '{ "run": "handle_upload", "a": "MAYBE" }\n' }],
    ['look-ups, and no sentences or keys', 'Order.total', { ...ORDER, 'a.py': 'getattr(x, "total")  # MAYBE\nprint("the total is wrong")\nrow["total"]\nlabel = "total"\n', 'admin.py': 'from shop.order import Order\nfields = ["total"]  # MAYBE\n' }],
    ['exports and quoted types', 'order.Order', { 'order.py': '__all__ = ["Order"]  # YES\ndef f(a: "list[Order]"): pass  # YES\nclass Order:\n    """Order"""\n' }],
    ['a subscript', 'A.size', { 'a.ts': "class A { size = 1 }\nclass B { size = 1 }\nfunction f(a: A, b: B) {\n  a['size']; // YES\n  b['size'];\n}\n" }],
    ['what Rust reads in a string', 'lib.LIMIT', { 'src/lib.rs': 'const LIMIT: u8 = 1;\nfn f() {\n    println!("{LIMIT:?}"); // YES\n    println!("{{LIMIT}} LIMIT");\n}\n' }],
    ["Spring's expressions", 'Guard.allows', { 'Guard.java': 'class Guard { boolean allows() {} }\n', 'A.java': 'class A {\n  @PreAuthorize("@guard.allows(#id)") // MAYBE\n  @Named("allows")\n  void f() {}\n}\n' }],
    ['no parameter of an expression or a query', 'A.id', { 'A.java': 'class A {\n  int id;\n  @PreAuthorize("@guard.allows(#id)")\n  @Query("select a from A a where a.key = :id")\n  @Query("select a.id from A a") // MAYBE\n  void f() {}\n}\n' }],
    ['assembly', 'a.spill', { 'a.go': 'package a\nfunc spill() {}\n', 'a.s': '// spill\n\tCALL ·spill(SB) // MAYBE\n' }],
  ]],
  ['frameworks', [
    ["Rails' associations", 'Post.writer', { 'post.rb': 'class Post < Base\n  belongs_to :writer, class_name: "User"\n  def by\n    writer.name # YES\n  end\nend\n' }],
    ["Rails' scopes", 'Post.recent', { 'post.rb': 'class Post < ActiveRecord::Base\n  scope :recent, -> { order(:id) }\nend\nPost.recent # YES\nPost.where(a: 1).recent # MAYBE\n' }],
    ["Laravel's scopes", 'Post.scopeActive', { 'a.php': '<?php\nuse Illuminate\\Model;\nclass Post extends Model { function scopeActive($q) {} }\nclass Job { function active() {} }\nPost::active(); // YES\nPost::query()->active(); // MAYBE\n(new Job())->active();\n' }],
    ["Laravel's accessors", 'Post.getFullNameAttribute', { 'a.php': '<?php\nclass Post { function getFullNameAttribute() {} }\nfunction f(Post $a, $b) {\n  $a->full_name; // YES\n  $b->full_name; // MAYBE\n}\n' }],
    ["Laravel's relations", 'Post.tags', { 'a.php': '<?php\nclass Post { function tags() { return $this->hasMany(Tag::class); } }\nfunction f(Post $a, $b) {\n  $a->tags; // YES\n  $b->tags; // MAYBE\n}\n' }],
    ['Lombok', 'City.name', { 'A.java': '@Data @Builder\nclass City { private String name; }\n@Getter\nclass User { private String name; private City city; }\nclass A {\n  void f(User u, City c) {\n    c.setName("a"); // YES\n    u.getName();\n    u.getCity().getName(); // YES\n    City.builder().name("a"); // MAYBE\n  }\n}\n' }],
    ['a facade', 'Auditor.record', { 'a.php': "<?php\nuse Illuminate\\Facade;\nclass Auditor { function record() {} }\nclass Tape { function record() {} }\nclass A extends Facade { static function getFacadeAccessor(): string { return Auditor::class; } }\nclass B extends Facade { static function getFacadeAccessor() { return Tape::class; } }\nclass C extends Facade { static function getFacadeAccessor() { return 'key'; } }\nA::record(); // YES\nB::record();\nC::record(); // MAYBE\n" }],
    ["Twig's filters and functions", 'Text.getTeaser', { 'Text.php': "<?php\nclass Text {\n  function getFilters() { return [\n    new TwigFilter('cut', $this->getTeaser(...)), // YES\n    new TwigFunction('lead', [$this, 'getTeaser']), // YES\n    new TwigFilter('other', [Else::class, 'other']),\n  ]; }\n  #[AsTwigFilter(name: 'short')]\n  function getTeaser() {}\n}\n", 'a.twig': '{{ post|cut }} MAYBE\n{{ lead(post) }} MAYBE\n{{ post | short(3) }} MAYBE\n{{ cut }} {{ lead }} {{ post.lead() }} {{ post|lead }} {{ post|other }}\n' }],
    ["Go's functions for templates", 'text.Cut', { 'go.mod': 'module shop\n', 'text/a.go': 'package text\nfunc Cut() {}\n', 'web/a.go': 'package web\nimport (\n"html/template"\n"shop/text"\n"strings"\n)\nvar funcs = template.FuncMap{\n"short": text.Cut, // YES\n"split": strings.Cut,\n}\n', 'a.tmpl': '{{ short .Title 3 }} MAYBE\n{{ .Title | short }} MAYBE\n{{ split .Title }} {{ .Post.short }}\n' }],
    ["Django's and Jinja's chosen names", 'tags.cut', { 'tags.py': 'register = Library()\n@register.filter(name="short")\n@register.simple_tag(takes_context=True, name="lead")\n@register.inclusion_tag("row")\n@app.template_filter("brief")\ndef cut(a): pass\nregister.filter("tiny", cut)  # YES\nenv.filters["small"] = cut  # YES\nenv.globals.update(a=1, less=cut)  # YES\nrun(row=cut)  # YES\n', 'a.html': '{{ a|short }} MAYBE\n{% lead a %} MAYBE\n{{ a|brief }} MAYBE\n{{ a|tiny }} MAYBE\n{{ a|small }} MAYBE\n{{ less(a) }} MAYBE\n{% row a %} {{ a.short }}\n' }],
    ["a helper of Handlebars and EJS", 'app.cut', { 'app.js': "function cut() {}\nhbs.registerHelper('short', cut); // YES\napp.locals.brief = cut; // YES\n", 'a.hbs': '{{short title}} MAYBE\n', 'a.ejs': '<%= brief(title) %> MAYBE\n' }],
    ["Angular's pipes", 'Cut.transform', { 'a.ts': "@Pipe({ standalone: true, name: 'short' })\nexport class Cut { transform() {} }\n@Pipe({ name: 'long' })\nexport class Pad { transform() {} }\n", 'a.html': '<a [title]="a | short: 3"> MAYBE</a>\n{{ short | long }}\n' }],
    ["Angular's directives", 'Digits', { 'a.ts': "@Directive({ selector: 'input[onlyDigits]' })\nexport class Digits {}\n", 'a.html': '<input onlyDigits required> MAYBE\n<p>onlyDigits</p>\n' }],
    ["a component's property in its view", 'Likes.total', { 'Likes.php': "<?php\nuse Livewire\\Component;\nclass Likes extends Component {\n  public $total;\n  function render() { return view('parts.likes'); }\n}\nclass Plain {\n  public $total;\n  function show() { return view('plain'); }\n}\n", 'views/parts/likes.blade.php': "{{ $total }} YES\n@if ($total > 1) YES\n@include('parts.row')\n@foreach ($sums as $total)\n{{ $total }}\n@endforeach\n", 'views/parts/row.blade.php': '{{ $total }} MAYBE\n', 'views/plain.blade.php': '{{ $total }}\n<livewire:likes :total="$sum" /> MAYBE\n' }],
    ['a view that is spelt like its component', 'LikeButton.total', { 'a.php': '<?php\nuse Livewire\\Component;\nclass LikeButton extends Component { public $total; }\n', 'views/livewire/like-button.blade.php': '{{ $total }} YES\n', 'views/like-button.blade.php': '{{ $total }}\n' }],
    ["MyBatis' statements", 'Book.title', { 'Book.java': 'class Book { String title; }\ninterface Books {\n  @Select("select 1 where t = #{title}") // MAYBE\n  @Result(column = "t", property = "title") // MAYBE\n  Book find();\n}\n', 'Books.xml': '<mapper namespace="Books">\n<result column="t" property="title"/> MAYBE\n<if test="title != null"> MAYBE\nt = #{title,jdbcType=VARCHAR} MAYBE\n<!-- #{title} -->\norder by title\n</if></mapper>\n', 'pom.xml': '<project><name>${title}</name></project>\n' }],
    ["Laravel's listeners", 'Receipt.handle', { 'app/Events/Paid.php': '<?php\nuse Illuminate\\Base;\nclass Paid extends Base { static function of() { return new Paid(); } }\n', 'app/a.php': '<?php\nclass Order {}\nclass Receipt { function handle(Paid $event) {} }\nevent(new Paid()); // MAYBE\nevent(Paid::of()); // MAYBE\nPaid::dispatch(); // MAYBE\nlisten(Paid::class, new Order());\n' }],
    ['a job that is handed to a dispatcher', 'Sweep.handle', { 'app/Jobs/Sweep.php': '<?php\nclass Sweep { function handle() {} }\n', 'a.php': '<?php\ndispatch(new Sweep()); // MAYBE\n' }],
    ['a method that only shares the name of a handler', 'Till.handle', { 'a.php': '<?php\nclass Order {}\nclass Till { function handle(Order $order) {} }\nnew Order();\n' }],
    ["a mediator's handler", 'Lister.Handle', { 'A.cs': 'public record All : IRequest<int>;\npublic record Ping;\nclass Lister : IRequestHandler<All, int> { public int Handle(All query) {} }\nclass A { void F(IMediator m) {\n  m.Send(new All()); // MAYBE\n  m.Send(new Ping());\n} }\n' }],
    ["Spring's listeners", 'Mail.onPaid', { 'A.java': 'record Paid() {}\nclass Mail {\n  @EventListener\n  void onPaid(Paid event) {}\n  void f() { events.publishEvent(new Paid()); } // MAYBE\n}\n' }],
    ['a column in a query on a value with no type', 'Watcher.seen', { 'a.py': 'from django.db import models\nclass Watcher(models.Model):\n    seen = models.BooleanField()\ndef add(ticket):\n    ticket.watcher_set.create(\n        seen=True)  # MAYBE\ndef tell(ticket):\n    ticket.notify(seen=True)\n' }],
    ["Django's settings", 'settings.SITE', { 'requirements.txt': 'django\n', 'app/settings.py': 'SITE = 1\n', 'a.py': 'from django.conf import settings\nsettings.SITE  # YES\noverride_settings(SITE=2)  # MAYBE\n' }],
    ["a library's method, under the project's type", 'Owners.save', { 'A.java': 'import org.springframework.data.Repository;\ninterface Owners extends Repository<Owner> {}\ninterface Pets extends Repository<Pet> {}\nclass A {\n  void f(Owners owners, Pets pets) {\n    owners.save(1); // YES\n    pets.save(1);\n  }\n}\n' }],
  ]],
])('%s', (_, cases) => {
  test.each(cases)('%s', (_title, name, files) => checkUses(name, files));
});

test('a type of C# needs no body', () => {
  const project = projectOf({
    'A.cs': 'record All : IQuery<List<int>>;\nrecord Ping;\nclass B { void F() { var record = 1; return record; } }\n',
  });
  for (const name of ['All', 'Ping']) expect(findReferences(project, { name }).definitions.total).toBe(1);
});

test("a chain goes through a message, and not through super to a base's other heir", () => {
  const hopsOf = (files, name, to) =>
    findChains(projectOf(files), { name, to }).chains.map((chain) => chain.map((hop) => hop.name));
  const job = {
    'app/Jobs/Sweep.php': '<?php\nclass Sweep { function handle() { tidy(); } }\n',
    'a.php': '<?php\nfunction tidy() {}\nfunction run() { dispatch(new Sweep()); }\n',
  };
  expect(hopsOf(job, 'run', 'tidy')).toEqual([['run', 'Sweep.handle', 'tidy']]);
  const views = `from django import View
def mail(): pass
class Staff: pass
class Form:
    def save(self): mail()
class Create(Staff, View):
    def post(self, form):
        form.save()
        super().post(form)
class Update(Staff, View):
    def post(self, form): self.tell()
    def tell(self): mail()
`;
  expect(hopsOf({ 'requirements.txt': 'django\n', 'views.py': views }, 'Create.post', 'mail')).toEqual([
    ['Create.post', 'Form.save', 'mail'],
  ]);
});

test("a library's class that the project patches still has the library's methods", () => {
  const project = projectOf({
    'config/initializers/patch.rb': 'module ActiveRecord\n  class Base\n    def extra\n    end\n  end\nend\n',
    'app/models/issue.rb': 'class Issue < ActiveRecord::Base\nend\n',
    'app/jobs/open.rb': 'def run\n  Issue.new.save\nend\n',
  });
  expect(findReferences(project, { name: 'Issue.save' }).uses.sites).toMatchObject([{ line: 2, sure: true }]);
});

test('a sentence on one line of a string does not hide the data on its others', () => {
  const files = {
    'a.ts': 'export class Link { href = ""; }\n',
    'b.ts': 'const a = `{\n"label": "Read on",\n"href": "/"\n}`;\n',
  };
  expect(findReferences(projectOf(files), { name: 'href' }).filesWithWord).toEqual(['b.ts']);
});
