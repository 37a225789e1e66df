/** One finding of `doctor`. A `note` is worth knowing, and no fault. */
export interface Check {
  subject: string;
  verdict: 'ok' | 'fixed' | 'note' | 'fault';
  message: string;
  /** What the user can do about it. */
  fix?: string;
}
