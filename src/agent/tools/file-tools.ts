import { viewTool } from './read.ts';
import { globTool, grepTool } from './search.ts';
import { editTool, writeTool } from './write.ts';

/** The tools that reach nothing but the project's files. */
export const FILE_TOOLS = [viewTool, grepTool, globTool, editTool, writeTool];
