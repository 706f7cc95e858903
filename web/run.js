const GAME_FOLDER = "/game";
/** A headless run lets the page breathe this often. */
const SLICE_MILLISECONDS = 50;
const PATIENCE_MILLISECONDS = 3000;

/** @type {() => Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

/** Unlike a timer, a message is not slowed down in a hidden page. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** The engine's log, on the browser's console. */
class Log {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {string[]} the latest */
    this.errors = [];
  }

  /** @param {number} address */
  print(address) {
    const line = this.program.UTF8ToString(address).trimEnd();
    if (line.startsWith("error ")) {
      this.errors = [...this.errors.slice(-4), line.replace(/^error \[.*?\] /, "")];
      console.error(line);
    } else {
      console[line.startsWith("warning ") ? "warn" : "log"](line);
    }
  }
}

/** One run of the game, in a program of its own. */
class Run {
  /**
   * @param {Program} program
   * @param {StartOptions} options
   */
  constructor(program, { canvas, onNotice }) {
    this.program = program;
    this.ended = new AbortController();
    /** @param {string} text */
    this.notify = (text) => (onNotice ?? console.warn)(text);
    // These are the objects that C names in its calls.
    this.log = new Log(program);
    this.socket = new RelaySocket(program);
    this.audio = new Sound(program);
    this.storage = new Disk(program, this.notify);
    this.screen = new Surface(program, canvas, this.notify, this.ended.signal);
    this.window = canvas ? new CanvasWindow(program, canvas) : { open: () => false, close() {} };
  }

  /** @type {(name: string, values: Float64Array) => number} */
  call(name, values) {
    const [object, method] = name.split(".");
    return Number(Reflect.get(Object(this), object)[method](...values) ?? 0);
  }

  /** @param {string[]} args */
  open(args) {
    const words = ["--report=/tmp/report.json", ...args];
    const bytes = new TextEncoder().encode(words.map((word) => `${word}\0`).join(""));
    const address = this.program._malloc(bytes.length);
    this.program.HEAPU8.set(bytes, address);
    this.program.FS.chdir(GAME_FOLDER);
    return this.program._tenon_open(address, words.length);
  }

  /** @param {number} engine */
  async playHeadless(engine) {
    for (let began = performance.now(); this.program._tenon_step(engine, 0);) {
      if (performance.now() - began > SLICE_MILLISECONDS) {
        await nextTask();
        began = performance.now();
      }
    }
  }

  /** The game stands still while the browser has taken its graphics away. */
  async waitForGraphics() {
    const text = "The browser has taken the game's graphics away. It goes on when they are back.";
    const timer = setTimeout(() => this.notify(text), PATIENCE_MILLISECONDS);
    while (this.screen.isLost()) {
      await nextFrame();
    }
    clearTimeout(timer);
  }

  /** @param {number} engine */
  async playOnScreen(engine) {
    let last = await nextFrame();
    let due = last;
    for (let isRunning = true; isRunning;) {
      const now = await nextFrame();
      const limit = this.program._tenon_frame_limit(engine);
      if (this.screen.isLost()) {
        await this.waitForGraphics();
      } else if (now + 1 >= due) {
        due = limit ? Math.max(due + 1000 / limit, now) : now;
        isRunning = this.program._tenon_step(engine, (now - last) / 1000);
        last = now;
      }
    }
  }

  /** @type {(options: StartOptions) => Promise<number>} the exit status */
  async play({ args = [], onStart }) {
    const engine = this.open(args);
    if (!engine) {
      throw new Error("The game has run out of memory.");
    }
    onStart?.();
    const isHeadless = this.program._tenon_frame_limit(engine) < 0;
    await (isHeadless ? this.playHeadless(engine) : this.playOnScreen(engine));
    return this.program._tenon_close(engine);
  }

  /** @type {(files: Files) => void} What the run wrote in its folder joins what it was given. */
  giveBack(files) {
    for (const name of this.storage.list(GAME_FOLDER).filter((name) => !(name in PACK.files))) {
      const bytes = this.program.FS.readFile(`${GAME_FOLDER}/${name}`);
      if (files instanceof Map) {
        files.set(name, bytes);
      } else {
        files[name] = bytes;
      }
    }
  }

  /** It also follows a crash, after which no C may run. */
  async close() {
    this.ended.abort();
    this.window.close();
    this.socket.close();
    this.audio.stop();
    await this.storage.close();
  }
}

/** @type {(wasm: Uint8Array, options: StartOptions) => Promise<Run>} */
async function createRun(wasm, options) {
  /** @type {Run} */
  const run = new Run(
    await createProgram({
      wasmBinary: wasm,
      /** @type {Run["call"]} */
      call: (name, values) => run.call(name, values),
      /** @param {string} extra */
      lacks(extra) {
        throw new Error(`This pack was made without ${extra}; pack it again with --with ${extra}.`);
      },
    }).catch((error) => {
      throw new Error(`This browser cannot run the game, which needs WebAssembly SIMD. ${error}`);
    }),
    options,
  );
  return run;
}

/** @type {(options: StartOptions) => void} */
function checkOptions(options) {
  const known = ["canvas", "args", "files", "onProgress", "onStart", "onNotice"];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  const { canvas, args = [], files = {} } = options;
  const contents = files instanceof Map ? [...files.values()] : Object.values(files);
  const faults = [
    unknown && `there is no option "${unknown}"; there are ${known.join(", ")}`,
    canvas && !canvas.getContext && "canvas must be a canvas element",
    !Array.isArray(args) && 'args must be an array of words, as in ["--frames", "5"]',
    contents.some((bytes) => !(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) &&
      "each of files must be a Uint8Array; TextEncoder makes one of a string",
    location.protocol === "file:" && "the page must come from a web server, such as `tenon serve`",
  ];
  const fault = faults.find(Boolean);
  if (fault) {
    throw new TypeError(`Tenon.start: ${fault}.`);
  }
}

/** @type {Window["Tenon"]["start"]} See docs/web.md. */
async function start(options = {}) {
  checkOptions(options);
  const { "tenon.wasm": wasm, ...packed } = await downloadPack(options.onProgress ?? (() => {}));
  const run = await createRun(wasm, options);
  const { files = {} } = options;
  const given = files instanceof Map ? [...files] : Object.entries(files);
  for (const [name, bytes] of [...Object.entries(packed), ...given]) {
    run.storage.write(`${GAME_FOLDER}/${name}`, bytes);
  }
  await run.storage.load();
  const status = await run.play(options).finally(() => run.close());
  const { report } = run.storage;
  run.giveBack(files);
  if (status !== 0 || !report) {
    const message = run.log.errors.join("\n") || `The game ended with status ${status}.`;
    throw Object.assign(new Error(message), { status, report });
  }
  return report;
}

window.Tenon = { start, savedFiles: readSaved };
