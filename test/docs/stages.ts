// What has to be in place before a command that the docs show, by the start of its line.
import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';

const edit = (box, file, from, to) => box.write({ [file]: box.read(file).replace(from, to) });

export const STAGES = {
  'reliary diff'(box) {
    edit(box, 'shop/cart.py', 'def with_tax(price):', 'def with_tax(price, rate=TAX):');
    edit(box, 'shop/cart.py', '(1 + TAX)', '(1 + rate)');
    edit(box, 'shop/cart.py', '    cart.close()\n', '    close_all([cart])\n');
    box.git('commit', '-qam', 'Take a rate');
  },
  'reliary warrant': (box) => edit(box, 'shop/cart.py', 'def with_tax', 'def gross_price'),
  'reliary dead': (box) => edit(box, 'shop/cart.py', /$/, '\n\ndef _old_rate():\n    return 0.175\n'),
  'reliary doctor'(box) {
    box.reliary(['init', '--agent', 'claude', '--yes']);
    fs.rmSync(path.join(box.project, '.reliary', '.gitignore'));
  },
  'reliary status': (box) => box.write({ 'stock.dat': Buffer.of(0, 1, 2) }),
  'reliary wrap bats'(box) {
    const capture = path.join(REPOSITORY, 'test', 'fixtures', 'shell', 'bats-tap.out');
    box.addCommand('bats', `cat '${capture}'; exit 1`);
  },
  'reliant mcp test'(box) {
    const everything = path.join(REPOSITORY, 'node_modules', '.bin', 'mcp-server-everything');
    box.addCommand('mcp-server-everything', `exec '${process.execPath}' '${everything}'`);
    box.reliant(['mcp', 'add', 'demo', '--scope', 'global', '--', 'mcp-server-everything']);
    box.reliant(['mcp', 'add', 'github', '--scope', 'global', '--', 'github-mcp-server', 'stdio']);
  },
  'reliant trust': (box) =>
    box.write({
      '.reliant/mcp.json': JSON.stringify({ mcpServers: { tool: { command: 'node', args: ['tools/server.js'] } } }),
    }),
};
