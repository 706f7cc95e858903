/* exported Disk, readSaved */

const USER_FOLDER = "/user/";
const STORE = "files";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Each game has a database, since a site such as itch.io serves many from one origin. */
async function openDatabase() {
  const request = indexedDB.open(`tenon/${PACK.name}`);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return answerTo(request);
}

/** @type {(database: IDBDatabase) => Promise<[string, Uint8Array][]>} by paths under /user */
async function readAll(database) {
  const store = database.transaction(STORE).objectStore(STORE);
  const [paths, files] = await Promise.all([
    answerTo(store.getAllKeys()),
    answerTo(store.getAll()),
  ]);
  return paths.map((path, index) => [String(path), files[index]]);
}

/** The game's own files, by the paths that it wrote them under. */
async function readSaved() {
  const database = await openDatabase();
  const files = await readAll(database).finally(() => database.close());
  const saves = files.filter(([path]) => path.startsWith("data/"));
  return Object.fromEntries(
    saves.map(([path, bytes]) => [path.replace(/^data\/.*?\//, ""), bytes]),
  );
}

/** The program's files. They are in memory, and the player's are also kept in IndexedDB. */
class Disk {
  /**
   * @param {Program} program
   * @param {(text: string) => void} notify
   */
  constructor(program, notify) {
    this.program = program;
    this.notify = notify;
    /** @type {IDBDatabase | null} */
    this.database = null;
    /** @type {Promise<unknown>} */
    this.writing = Promise.resolve();
    /** @type {object | null} */
    this.report = null;
  }

  /** @type {(path: string, bytes: Uint8Array | ArrayBuffer) => void} */
  write(path, bytes) {
    this.program.FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
    this.program.FS.writeFile(path, new Uint8Array(bytes));
  }

  /** @type {(folder: string) => string[]} the paths of its files, at any depth, relative to it */
  list(folder) {
    const { FS } = this.program;
    const names = FS.readdir(folder).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) =>
      FS.isDir(FS.stat(`${folder}/${name}`).mode)
        ? this.list(`${folder}/${name}`).map((path) => `${name}/${path}`)
        : [name],
    );
  }

  /** If the earlier files cannot be read, none is written over either. */
  async load() {
    try {
      const database = await openDatabase();
      for (const [path, bytes] of await readAll(database)) {
        this.write(USER_FOLDER + path, bytes);
      }
      this.database = database;
    } catch {
      this.database = null;
    }
  }

  /** @type {(change: (files: IDBObjectStore) => void) => Promise<unknown>} whole or not at all */
  store(change) {
    return new Promise((resolve, reject) => {
      if (!this.database) {
        throw new Error("it is switched off for this page");
      }
      const transaction = this.database.transaction(STORE, "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      change(transaction.objectStore(STORE));
    });
  }

  /** @type {(address: number) => void} C has written the file of this path. */
  keep(address) {
    const path = this.program.UTF8ToString(address);
    if (!path.startsWith(USER_FOLDER)) {
      return;
    }
    const bytes = this.program.FS.readFile(path);
    const stored = this.store((files) => files.put(bytes, path.slice(USER_FOLDER.length)));
    const told = stored.catch((error) => {
      const cause = error?.name === "QuotaExceededError" ? "it is full" : error?.message;
      this.notify(
        `The browser's storage did not take ${path.replace(/.*\//, "")}, as ${cause}. ` +
          "It lasts until this page closes, and what was saved before is unharmed.",
      );
    });
    this.writing = Promise.all([this.writing, told]);
  }

  /** @type {(address: number) => void} C has deleted the file of this path. */
  forget(address) {
    const path = this.program.UTF8ToString(address);
    if (!path.startsWith(USER_FOLDER) || !this.database) {
      return;
    }
    const dropped = this.store((files) => files.delete(path.slice(USER_FOLDER.length)));
    const told = dropped.catch(() => {
      this.notify(`The browser's storage kept ${path.replace(/.*\//, "")}, so it will come back.`);
    });
    this.writing = Promise.all([this.writing, told]);
  }

  /** @type {(address: number) => void} The run has ended, and its report has this path. */
  noteReport(address) {
    const path = this.program.UTF8ToString(address);
    if (path && this.program.FS.analyzePath(path).exists) {
      this.report = JSON.parse(new TextDecoder().decode(this.program.FS.readFile(path)));
    }
  }

  async close() {
    await this.writing;
    this.database?.close();
  }
}
