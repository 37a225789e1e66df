// Ruby's setters, mixins and classes that are made as the program runs.
import { describe, test } from 'vitest';
import { checkCallers, checkReferences } from './check-callers.ts';

describe('a write', () => {
  const cart = 'class Cart < Base\n  def total\n  end\n  def total=(value)\n  end\nend\n';
  const till = 'class Till\n  def total=(value)\n  end\nend\n';

  test('runs the setter', () =>
    checkReferences('cart.rb:4 total=', {
      'cart.rb': cart,
      'till.rb': till,
      'use.rb': `def pay(other)
  cart = Cart.new
  cart.total = 1 # YES
  cart.total += 1 # YES
  cart.total ||= 1 # YES
  puts cart.total
  Till.new.total = 2
  other.total = 3 # MAYBE
  Cart.create(total: 4) # MAYBE
  Cart.create(:total => 5) # MAYBE
end`,
    }));

  test('does not run the reader', () =>
    checkReferences('cart.rb:2 total', {
      'cart.rb': cart,
      'use.rb': 'def pay\n  cart = Cart.new\n  cart.total = 1\n  cart.total += 1 # YES\nend',
    }));

  test('is all that reaches a bare writer', () =>
    checkReferences('cart.rb:2 ids', {
      'cart.rb': 'class Cart\n  attr_writer :ids\n\n  def ids\n  end\nend\n',
      'use.rb': 'def pay\n  cart = Cart.new\n  cart.ids = [] # YES\n  puts cart.ids\nend',
    }));

  test('or a key reaches an attribute and an association', () => {
    const files = (name) => ({
      'note.rb': 'class Note < Base\n  belongs_to :parent_note\n  attr_accessor :draft,\n    :preview\nend\n',
      'use.rb': `def write(x)
  note = Note.new
  note.${name} = x # YES
  create(:note, ${name}: x) # MAYBE
  Note.where(${name}: x) # MAYBE
end`,
    });
    for (const name of ['parent_note', 'preview']) checkReferences(`Note.${name}`, files(name));
  });
});

test('a module that is mixed in as the program runs may serve any value', () => {
  const files = (name, mark) => ({
    'watched.rb': `module Watched
  module ClassMethods
    def acts_as_watched
      send :include, Watched::Methods
    end
  end
  module Methods
    def watchers
    end
  end
  module Unused
    def listeners
    end
  end
end`,
    'note.rb': 'class Note < Base\nend\nclass Page\n  include Watched::Unused\n  def watchers\n  end\nend\n',
    'use.rb': `Note.${name} # ${mark}\nPage.new.watchers\nNote.new.listeners`,
  });
  checkCallers('Methods.watchers', files('new.watchers', 'MAYBE'));
  checkCallers('ClassMethods.acts_as_watched', files('acts_as_watched', 'MAYBE'));
  checkCallers('Unused.listeners', files('new.x || Page.new.listeners', 'YES'));
});

test("a class's method is not its objects'", () => {
  const files = (onClass, onObject) => ({
    'wiki.rb': 'class Wiki\n  def self.find_page(x)\n  end\n  def find_page(x)\n  end\nend\n',
    'use.rb': `Wiki.find_page(1) # ${onClass}\nWiki.new.find_page(1) # ${onObject}`,
  });
  checkCallers('wiki.rb:2 find_page', files('YES', 'no'));
  checkCallers('wiki.rb:4 find_page', files('no', 'YES'));
});

test('the block of Struct.new is the body of a class', () =>
  checkCallers('hook.rb:3 sign', {
    'hook.rb': 'class Hook\n  Sender = Struct.new(:url) do\n    def sign\n    end\n  end\n  def sign\n  end\nend\n',
    'use.rb': "Hook::Sender.new('a').sign # YES\nHook.new.sign",
  }));

test("a script's constant does not hide a class", () =>
  checkCallers('Version.shared?', {
    'version.rb': 'class Version\n  def shared?\n  end\nend\n',
    'script.rb': "Version = '1.5'\n",
    'use.rb': 'Version.new.shared? # YES',
  }));

test('what a call with a block gives is unknown', () =>
  checkCallers('Note.title', {
    'note.rb': 'class Note\n  def title\n  end\nend\n',
    'use.rb': 'def show\n  note = build(1) do |each|\n    each.save\n  end\n  note.title # MAYBE\nend',
  }));
