export const EXIT_OK = 0;
export const EXIT_ERROR = 1;
/** The user has to decide something first: trust a project, or confirm with --yes. */
export const EXIT_NEEDS_DECISION = 2;

/** A fault that the user can mend. Its message names the cause and the next step, and is shown without a stack. */
export class UserError extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT_ERROR) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const FREE_SPACE = 'Free some space on the disk and try again.';
const GET_PERMISSION = 'Check that you may read and write there, and try again.';
const NEXT_STEPS: Record<string, string> = {
  ENOSPC: FREE_SPACE,
  EDQUOT: FREE_SPACE,
  EACCES: GET_PERMISSION,
  EROFS: GET_PERMISSION,
};

/** The system names a cause, but never what to do about it. */
export function withNextStep(error: unknown): string {
  const step = NEXT_STEPS[codeOf(error) ?? ''];
  return step === undefined ? messageOf(error) : `${messageOf(error)}. ${step}`;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}
