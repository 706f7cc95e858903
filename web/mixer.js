/* exported Mixer */

/**
 * @typedef {object} Voice
 * @property {number} rate
 * @property {number} channels
 * @property {Int16Array[]} blocks
 * @property {number} place how far the first block has played, in frames
 * @property {number} done the frames of the blocks before it
 * @property {number} step frames to one of the output; 0 until it is set going
 * @property {number[]} wanted gains: of the left channel in each speaker, then of the right
 * @property {number[]} gains those that are heard now
 */

/** Mixes queues of samples. It also runs in an audio worklet, so it uses nothing around it. */
class Mixer {
  /** @param {number} rate */
  constructor(rate) {
    this.rate = rate;
    /** @type {Map<number, Voice>} */
    this.voices = new Map();
    this.limit = 1;
  }

  /** @param {Order} order */
  take(order) {
    const voice = this.voices.get(order.id);
    if (order.kind === "open") {
      const { rate, channels } = order;
      const silent = { blocks: [], place: 0, done: 0, step: 0, wanted: [], gains: [] };
      this.voices.set(order.id, { rate, channels, ...silent });
    } else if (order.kind === "close") {
      this.voices.delete(order.id);
    } else if (voice && order.kind === "push") {
      voice.blocks.push(order.samples);
    } else if (voice && order.kind === "control") {
      voice.wanted = Mixer.panned(voice.channels, order.pan).map((gain) => gain * order.volume);
      voice.gains = voice.step ? voice.gains : [...voice.wanted];
      voice.step = (voice.rate * order.pitch) / this.rate;
    }
  }

  /**
   * A mono sound moves between the speakers. Of a stereo sound, the far channel moves across.
   * @param {number} channels
   * @param {number} pan
   */
  static panned(channels, pan) {
    const pair = (/** @type {number} */ way) => [
      Math.cos((way * Math.PI) / 2),
      Math.sin((way * Math.PI) / 2),
    ];
    return channels === 1
      ? [...pair((pan + 1) / 2), 0, 0]
      : [...pair(Math.max(pan, 0)), ...pair(1 + Math.min(pan, 0))];
  }

  /**
   * Linear interpolation, which reaches into the next block.
   * @param {Voice} voice
   * @param {number} channel
   */
  static sample({ blocks, place, channels }, channel) {
    const whole = Math.floor(place);
    const at = whole * channels + channel;
    const now = blocks[0][at];
    const isLast = at + channels >= blocks[0].length;
    const next = isLast ? (blocks[1]?.[channel] ?? now) : blocks[0][at + channels];
    return (now + (next - now) * (place - whole)) / 32768;
  }

  /** @param {Voice} voice */
  static advance(voice) {
    voice.place += voice.step;
    while (voice.blocks.length && voice.place * voice.channels >= voice.blocks[0].length) {
      const frames = voice.blocks[0].length / voice.channels;
      voice.blocks.shift();
      voice.place = voice.blocks.length ? voice.place - frames : 0;
      voice.done += frames;
    }
  }

  /**
   * A gain glides to its new value, as a jump would click.
   * @param {Voice} voice
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  static add(voice, left, right) {
    const { gains, wanted } = voice;
    for (let i = 0; i < left.length && voice.step && voice.blocks.length; i++) {
      const first = Mixer.sample(voice, 0);
      const second = voice.channels === 2 ? Mixer.sample(voice, 1) : 0;
      for (let part = 0; part < 4; part++) {
        gains[part] += (wanted[part] - gains[part]) / 128;
      }
      left[i] += first * gains[0] + second * gains[2];
      right[i] += first * gains[1] + second * gains[3];
      Mixer.advance(voice);
    }
  }

  /**
   * What would clip turns the whole mix down at once. It comes back over a fifth of a second.
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  mix(left, right) {
    left.fill(0);
    right.fill(0);
    this.voices.forEach((voice) => Mixer.add(voice, left, right));
    for (let i = 0; i < left.length; i++) {
      const peak = Math.max(Math.abs(left[i]), Math.abs(right[i]), 1);
      this.limit = Math.min(this.limit + 5 / this.rate, 1 / peak);
      left[i] *= this.limit;
      right[i] *= this.limit;
    }
  }

  /** @returns {[number, number][]} each voice's id, and the frames of it that have played */
  progress() {
    return [...this.voices].map(([id, voice]) => [id, voice.done + Math.floor(voice.place)]);
  }
}
