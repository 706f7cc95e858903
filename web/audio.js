/* exported Sound */

/** Runs on the audio thread, where it goes on mixing however late the game's frames are. */
function defineWorklet() {
  const QUANTA_PER_REPORT = 4;
  class Processor extends AudioWorkletProcessor {
    constructor() {
      super();
      this.mixer = new Mixer(sampleRate);
      this.quanta = 0;
      this.port.onmessage = (event) => this.mixer.take(event.data);
    }

    /** @type {(inputs: unknown, outputs: Float32Array[][]) => boolean} */
    process(inputs, [[left, right]]) {
      this.mixer.mix(left, right);
      if (this.quanta++ % QUANTA_PER_REPORT === 0) {
        this.port.postMessage(this.mixer.progress());
      }
      return true;
    }
  }
  registerProcessor("tenon", Processor);
}

/** The page's side of the plugin audio-web. */
class Sound {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {Map<number, {channels: number, ends: number[], played: number, controls: string}>} */
    this.queues = new Map();
    this.lastId = 0;
    /** @type {((order: Order) => void) | null} null while there is nothing to play on */
    this.send = null;
    /** @type {Mixer | null} that of a headless run */
    this.loopback = null;
    /** @type {AudioContext | null} */
    this.context = null;
    this.listening = new AbortController();
  }

  /** @type {(isHeadless: number, rate: number) => boolean} */
  start(isHeadless, rate) {
    if (isHeadless) {
      const mixer = (this.loopback = new Mixer(rate));
      this.send = (order) => mixer.take(order);
      return true;
    }
    if (!window.AudioContext) {
      return false;
    }
    this.listening = new AbortController();
    const how = { signal: this.listening.signal, capture: true };
    for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.wake(), how);
    }
    document.addEventListener("visibilitychange", () => this.followVisibility(), how);
    if (navigator.userActivation?.hasBeenActive) {
      this.wake();
    }
    return true;
  }

  stop() {
    this.listening.abort();
    this.context?.close();
    this.context = this.send = this.loopback = null;
    this.queues.clear();
  }

  /** A browser lets a page make sound only after a gesture. */
  wake() {
    if (!this.context) {
      const context = (this.context = new AudioContext());
      this.useWorklet(context).catch(() => this.context === context && this.useMainThread(context));
    }
    this.context.resume();
  }

  /** A hidden page gets no frames, so its sound stands still too. */
  followVisibility() {
    if (document.hidden) {
      this.context?.suspend();
    } else {
      this.context?.resume();
    }
  }

  /** @param {AudioContext} context */
  async useWorklet(context) {
    const code = new Blob([`${Mixer}\n(${defineWorklet})();`], { type: "text/javascript" });
    const address = URL.createObjectURL(code);
    await context.audioWorklet.addModule(address).finally(() => URL.revokeObjectURL(address));
    const node = new AudioWorkletNode(context, "tenon", { outputChannelCount: [2] });
    node.port.onmessage = (event) => this.noteProgress(event.data);
    node.connect(context.destination);
    this.send = (order) => node.port.postMessage(order);
  }

  /**
   * A page that came by plain HTTP from another machine gets no worklet.
   * @param {AudioContext} context
   */
  useMainThread(context) {
    const mixer = new Mixer(context.sampleRate);
    const node = context.createScriptProcessor(4096, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) => {
      mixer.mix(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
      this.noteProgress(mixer.progress());
    };
    node.connect(context.destination);
    this.send = (order) => mixer.take(order);
  }

  /** @param {[number, number][]} progress */
  noteProgress(progress) {
    for (const [id, played] of progress) {
      const queue = this.queues.get(id);
      if (queue) {
        queue.played = played;
        queue.ends = queue.ends.filter((end) => end > played);
      }
    }
  }

  /** @type {(rate: number, channels: number) => number} */
  open(rate, channels) {
    if (!this.send || (this.context && this.context.state !== "running")) {
      return 0;
    }
    this.queues.set(++this.lastId, { channels, ends: [], played: 0, controls: "" });
    this.send({ kind: "open", id: this.lastId, rate, channels });
    return this.lastId;
  }

  /** @param {number} id */
  close(id) {
    this.queues.delete(id);
    this.send?.({ kind: "close", id });
  }

  /** @type {(id: number, address: number, frames: number) => boolean} */
  push(id, address, frames) {
    const queue = this.queues.get(id);
    if (!queue) {
      return false;
    }
    const samples = this.program.HEAP16.slice(address / 2, address / 2 + frames * queue.channels);
    queue.ends.push((queue.ends.at(-1) ?? queue.played) + frames);
    this.send?.({ kind: "push", id, samples });
    return true;
  }

  /** @type {(id: number, volume: number, pitch: number, pan: number) => void} */
  control(id, volume, pitch, pan) {
    const queue = this.queues.get(id);
    const controls = [volume, pitch, pan].join();
    if (queue && queue.controls !== controls) {
      queue.controls = controls;
      this.send?.({ kind: "control", id, volume, pitch, pan });
    }
  }

  /** @type {(id: number) => number} -1 if the queue is gone */
  blocksLeft(id) {
    return this.queues.get(id)?.ends.length ?? -1;
  }

  /** @param {number} id */
  framesLeft(id) {
    const queue = this.queues.get(id);
    return queue ? (queue.ends.at(-1) ?? queue.played) - queue.played : 0;
  }

  /** @type {(address: number, frames: number) => void} */
  render(address, frames) {
    if (!this.loopback) {
      return;
    }
    const sides = [new Float32Array(frames), new Float32Array(frames)];
    this.loopback.mix(sides[0], sides[1]);
    this.noteProgress(this.loopback.progress());
    for (let i = 0; i < frames * 2; i++) {
      this.program.HEAP16[address / 2 + i] = Math.round(sides[i % 2][i >> 1] * 32767);
    }
  }
}
