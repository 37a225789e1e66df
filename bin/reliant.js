#!/usr/bin/env node
require('../dist/reliant.js');
