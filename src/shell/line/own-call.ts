export { startOfOwnArguments } from '../commands.ts';
