#!/usr/bin/env node
require('../dist/reliary.js');
