import { runProgram } from '../run.ts';
import { reliant } from './program.ts';

void runProgram(reliant, process.argv.slice(2));
