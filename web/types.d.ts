// What the linker and `tenon pack` put around these scripts, which share one scope in tenon.js.

/** The program, as Emscripten's glue offers it. Its HEAP views change when its memory grows. */
interface Program {
  HEAPU8: Uint8Array;
  HEAP16: Int16Array;
  HEAPU32: Uint32Array;
  HEAPF64: Float64Array;
  UTF8ToString(address: number): string;
  FS: {
    chdir(path: string): void;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    stat(path: string): { mode: number };
    isDir(mode: number): boolean;
    analyzePath(path: string): { exists: boolean };
  };
  GL: Record<string, (object | null)[]> & {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  _malloc(bytes: number): number;
  _tenon_open(words: number, count: number): number;
  _tenon_frame_limit(engine: number): number;
  _tenon_step(engine: number, seconds: number): boolean;
  _tenon_close(engine: number): number;
}

type Files = Record<string, Uint8Array | ArrayBuffer> | Map<string, Uint8Array | ArrayBuffer>;

interface StartOptions {
  canvas?: HTMLCanvasElement;
  args?: string[];
  files?: Files;
  onProgress?: (share: number) => void;
  onStart?: () => void;
  onNotice?: (text: string) => void;
}

type Order =
  | { kind: "open"; id: number; rate: number; channels: number }
  | { kind: "push"; id: number; samples: Int16Array }
  | { kind: "control"; id: number; volume: number; pitch: number; pan: number }
  | { kind: "close"; id: number };

declare function createProgram(settings: object): Promise<Program>;

/** The game's name, a hash of its files, and their lengths. */
declare const PACK: { name: string; version: string; files: Record<string, number> };

interface Window {
  Tenon: {
    start(options?: StartOptions): Promise<object>;
    savedFiles(): Promise<Record<string, Uint8Array>>;
  };
}

// In glue.js.
declare const LibraryManager: { library: object };
declare const Module: { call(name: string, values: Float64Array): number };
declare const HEAPF64: Float64Array;
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(address: number): string;

// In an audio worklet.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;
