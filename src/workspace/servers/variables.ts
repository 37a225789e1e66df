import { UserError } from '../../base/errors.ts';

export const BUILT_IN_VARIABLES = ['PWD', 'HOME', 'projectPath'];

/** `$${`, or `${NAME}` with an optional default, which may itself hold placeholders. */
const PLACEHOLDER = /\$\$\{|\$\{(?:env:)?([A-Za-z_]\w*)(?:(:-)((?:\$\{[^{}]*\}|[^}])*)|([:-][^}]*))?\}/g;

/** Expands once: what a variable holds is never read as a placeholder. `$${` stands for a plain `${`. */
export function substitute(text: string, valueOf: (name: string) => string | undefined): string {
  return text.replace(PLACEHOLDER, (all, name?: string, hasDefault?: string, fallback = '', otherForm?: string) => {
    if (name === undefined) return '${';
    if (otherForm) {
      throw new UserError(
        `${all} is not a form we expand. Write \${NAME}, \${NAME:-default}, or $$\{ for a plain \${.`,
      );
    }
    const value = valueOf(name);
    if (hasDefault) return value || substitute(fallback, valueOf);
    if (value !== undefined) return value;
    if (name === 'projectPath') throw new UserError('It needs ${projectPath}, and there is no project here.');
    throw new UserError(
      `${name} is not set. Set it where the agent starts or in the server's "env", or give a default: \${${name}:-value}.`,
    );
  });
}

/** Text that `substitute` gives back as it is. */
export function escapePlaceholders(text: string): string {
  return text.replaceAll('${', () => '$${');
}

/** The variables that a text refers to, those in defaults too. */
export function variablesIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, name, , fallback = '']) =>
    name ? [name, ...variablesIn(fallback)] : [],
  );
}
