#!/usr/bin/env node
require(process.argv[2] === 'hook' ? '../dist/hook-start.js' : '../dist/reliary.js');
