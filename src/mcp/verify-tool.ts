import * as z from 'zod';
import { verifyText } from '../code/change/verify/verify.ts';
import { renderVerification } from '../code/report/verify.ts';
import { defineTool, text } from './tool.ts';

export const verifyTool = defineTool({
  name: 'reliary_verify',
  description:
    'Check a draft answer\'s claims: "X is defined|called at F:N", "F:N", "A calls B". A false one gets the real place.',
  parameters: { text, tol: z.int().min(0).optional().describe('lines, default 1') },
  answer: (args, snapshot, { root }) => renderVerification(verifyText(snapshot, root, args.text, args.tol)),
});
