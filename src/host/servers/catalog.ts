import { messageOf } from '../../base/errors.ts';
import { pause } from '../../base/time.ts';
import { type Feature, type ListName, LISTS, type Lists } from '../wire/mcp.ts';
import type { Log } from '../../base/log.ts';
import type { Connection } from './connection.ts';
import type { Profile } from './handshake.ts';
import { readList } from './lists.ts';
import type { Records, ServerRecord } from './records.ts';

/** Keeps a server that announces changes without end from having us do nothing else. */
const BETWEEN_READINGS_MS = 100;
const SAVE_AFTER_MS = 50;

export interface Reading {
  since: number;
  /** Never fails. Gives why the list could not be read, if so. */
  done: Promise<string | undefined>;
  isOutdated: boolean;
}

/** What one server offers and how it last failed, kept current while it runs and on disk for when it does not. */
export class Catalog {
  readonly readings = new Map<ListName, Reading>();
  readonly #key: string;
  readonly #records: Records;
  readonly #log: Log;
  readonly #onChange: (feature: Feature) => void;
  readonly #record: ServerRecord;
  #saving: NodeJS.Timeout | undefined;

  constructor(key: string, records: Records, log: Log, onChange: (feature: Feature) => void) {
    this.#key = key;
    this.#records = records;
    this.#log = log;
    this.#onChange = onChange;
    this.#record = records.read(key);
  }

  get lists(): Partial<Lists> {
    return this.#record.lists;
  }

  get profile(): Profile | undefined {
    return this.#record.profile;
  }

  get lastError(): string | undefined {
    return this.#record.lastError;
  }

  get leftOut(): string[] {
    return this.#record.leftOut ?? [];
  }

  /** Whether the lists may be those of another version. `stamp` is that of its program's files now. */
  isDoubtful(stamp: string): boolean {
    const { checked } = this.#record;
    return checked?.stamp !== stamp || !this.#records.isRecent(checked.at);
  }

  note<Field extends Exclude<keyof ServerRecord, 'lists'>>(field: Field, value: ServerRecord[Field]): void {
    if (JSON.stringify(this.#record[field]) === JSON.stringify(value)) return;
    this.#record[field] = value;
    this.#saveSoon();
  }

  /** Reads a list again. If that is under way, it is read once more afterwards. */
  refresh(name: ListName, connection: Connection, seconds: number): Reading {
    const current = this.readings.get(name);
    if (current) return Object.assign(current, { isOutdated: true });
    const reading = { since: Date.now(), isOutdated: false } as Reading;
    reading.done = this.#read(name, connection, seconds, reading).finally(() => this.readings.delete(name));
    this.readings.set(name, reading);
    return reading;
  }

  save(): void {
    if (!this.#saving) return;
    clearTimeout(this.#saving);
    this.#saving = undefined;
    this.#records.write(this.#key, this.#record);
  }

  async #read(name: ListName, connection: Connection, seconds: number, reading: Reading) {
    // Some servers have tools without saying so.
    const isOffered = name === 'tools' || connection.profile!.capabilities[LISTS[name].feature];
    const request = (method: string, params: object) => connection.request(method, { ...params }, seconds);
    try {
      for (;;) {
        const { items, leftOut } = isOffered ? await readList(name, request) : { items: [], leftOut: [] };
        leftOut.forEach((reason) => this.#log(reason));
        if (name === 'tools') this.note('leftOut', leftOut);
        this.#update(name, items);
        if (!reading.isOutdated) return undefined;
        await pause(BETWEEN_READINGS_MS);
        reading.isOutdated = false;
      }
    } catch (error) {
      if (name !== 'tools' && connection.isOpen) this.#update(name, this.lists[name] ?? []);
      return `cannot list its ${name}: ${messageOf(error)}`;
    }
  }

  #update<Name extends ListName>(name: Name, items: Lists[Name]): void {
    const before = this.lists[name];
    if (JSON.stringify(before) === JSON.stringify(items)) return;
    this.lists[name] = items;
    this.#saveSoon();
    if (before || items.length > 0) this.#onChange(LISTS[name].feature);
  }

  #saveSoon(): void {
    this.#saving ??= setTimeout(() => this.save(), SAVE_AFTER_MS);
  }
}
