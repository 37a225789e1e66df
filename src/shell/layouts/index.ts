import { layOutJson, layOutMarkup } from './documents.ts';
import { layOutBlame, layOutHistory } from './history.ts';
import type { Layout } from './layout.ts';
import { layOutLongListing, layOutMatches, layOutPaths, layOutPlaces, layOutTree } from './listings.ts';
import { layOutTable } from './table.ts';

export type { Layout };

/** For output that is data whichever command printed it, however repetitive it looks. */
export const DOCUMENT_LAYOUTS: readonly Layout[] = [layOutHistory, layOutJson, layOutLongListing, layOutTree];
export const LISTING_LAYOUTS: readonly Layout[] = [layOutBlame, layOutMarkup, layOutPaths, layOutPlaces, layOutTable];
export const SEARCH_LAYOUTS: readonly Layout[] = [layOutMatches, layOutPaths];
