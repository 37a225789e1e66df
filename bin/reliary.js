#!/usr/bin/env node
require('../dist/launch.js').launch('reliary');
