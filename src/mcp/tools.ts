import { verifyTool, warrantTool } from './check-tools.ts';
import { exploreTool } from './explore-tool.ts';
import { impactTool, testPlanTool } from './impact-tools.ts';
import { gotoDefTool, similarTool } from './navigation-tools.ts';
import { findDeadCodeTool } from './reach-tools.ts';
import { searchTool } from './search-tool.ts';
import { callGraphTool, describeTool, findReferencesTool, listMethodsTool } from './symbol-tools.ts';
import type { CodeTool } from './tool.ts';

/** The tools of `reliary mcp`, in the order in which they are listed. */
export const CODE_TOOLS: readonly CodeTool[] = [
  exploreTool,
  findReferencesTool,
  searchTool,
  callGraphTool,
  listMethodsTool,
  findDeadCodeTool,
  describeTool,
  verifyTool,
];

/** Always callable, but listed only with `RELIARY_FULL_MENU=1`, since an agent pays for the list on every turn. */
export const FULL_MENU_TOOLS: readonly CodeTool[] = [gotoDefTool, similarTool, impactTool, testPlanTool, warrantTool];
