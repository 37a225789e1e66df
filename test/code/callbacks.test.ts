import { expect, test } from 'vitest';
import { findChains } from '../../src/code/query/chains.ts';
import { projectOf } from './check-callers.ts';

const methods = (names: string): string => names.replace(/\S+ ?/g, (name) => `  def ${name.trim()}\n  end\n`);

const project = projectOf({
  'config/routes.rb': 'Rails.application.routes.draw do\n  resources :posts\nend\n',
  'app/controllers/application_controller.rb': `class ApplicationController\n  before_action :sign_in\n${methods('sign_in')}end\n`,
  'app/controllers/posts_controller.rb': `class PostsController < ApplicationController
  skip_before_action :sign_in, only: :index
  before_action :find_post,
    only: %i[update destroy]
  def create
    Post.create!(title: 'a')
  end
  def update
    @post.update(title: 'b')
  end
  def destroy
    Post.new.destroy
  end
${methods('index find_post')}end
`,
  'app/models/post.rb': `class Post < ApplicationRecord
  include Audited
  after_commit :announce, on: :create
  before_destroy do
    tidy
  end
  def announce
    deliver
  end
${methods('tidy deliver')}end
`,
  'app/models/tag.rb': `class Tag < ApplicationRecord\n  after_save :recount\n${methods('recount')}end\n`,
  'app/models/concerns/audited.rb': `module Audited\n  included do\n    after_save :audit\n  end\n${methods('audit')}end\n`,
});

test.each([
  ['create', 'deliver', 'announce deliver'],
  ['create', 'audit', 'audit'],
  ['create', 'sign_in', 'sign_in'],
  ['update', 'find_post', 'find_post'],
  ['update', 'audit', '?audit'],
  ['destroy', 'tidy', 'tidy'],
  ['update', 'announce', undefined],
  ['update', 'recount', undefined],
  ['create', 'find_post', undefined],
  ['create', 'tidy', undefined],
  ['index', 'sign_in', undefined],
  ['find_post', 'sign_in', undefined],
])("Rails' callbacks lead from %s to %s through: %s", (from, to, expected) => {
  const [chain] = findChains(project, { name: `PostsController.${from}`, to }).chains;
  const hops = chain?.slice(1).map(({ name, sure }) => (sure ? '' : '?') + name.split('.').at(-1));
  expect(hops?.join(' ')).toBe(expected);
});

test('past its limit, a search for chains goes on from the other end', () => {
  const fan = Array.from({ length: 5200 }, (_, at) => `f${at}`);
  const functions = (calls) => fan.map((name) => `def ${name}():\n    ${calls[name] ?? 'pass'}\n`).join('');
  const start = `def start():\n${fan.map((name) => `    ${name}()\n`).join('')}`;
  const rest = 'def near():\n    goal()\ndef goal():\n    pass\ndef alone():\n    pass\n';
  const wide = projectOf({ 'a.py': start + functions({ f5199: 'near()' }) + rest });
  const { chains, isCut } = findChains(wide, { name: 'start', to: 'goal' });
  expect(chains.map((chain) => chain.map(({ name }) => name))).toEqual([['start', 'f5199', 'near', 'goal']]);
  expect(isCut).toBe(false);
  expect(findChains(wide, { name: 'start', to: 'alone' })).toMatchObject({ chains: [], isCut: true });
});
