import { findRoutes } from '../../code/query/routes/routes.ts';
import { renderRoutes } from '../../code/report/routes.ts';
import { asFlag } from '../../code/report/sites.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

export async function routesCommand(call: Invocation<PathOption & { limit?: number; includeTests?: boolean }>) {
  const { limit, includeTests } = call.options;
  await printAnswer(
    call,
    (snapshot) => findRoutes(snapshot, { text: call.args.join(' '), limit, includeTests }),
    (found) => renderRoutes(found, asFlag),
  );
}
