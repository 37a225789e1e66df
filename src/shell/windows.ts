// Windows runs `npm` and its like through .cmd files, which Node's own spawn does not find.
import crossSpawn from 'cross-spawn';

export const spawn = crossSpawn;
