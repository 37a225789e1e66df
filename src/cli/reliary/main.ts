import { runProgram } from '../run.ts';
import { reliary } from './program.ts';

void runProgram(reliary, process.argv.slice(2));
