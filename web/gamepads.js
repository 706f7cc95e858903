/* exported Gamepads */

/** Tenon's key for each button of the browser's standard layout. The triggers are analog. */
const PAD_KEYS = [288, 289, 290, 291, 292, 293, 0, 0, 294, 295, 297, 298, 299, 301, 302, 300, 296];
const [LEFT_TRIGGER, RIGHT_TRIGGER, LEFT_STICK, RIGHT_STICK] = [316, 317, 318, 319];
const MOST_PADS = 8;

/** @typedef {(kind: number, key?: number, device?: number, x?: number, y?: number) => void} Tell */

/** Turns the state of the gamepads into events. */
class Gamepads {
  /** @param {Tell} tell */
  constructor(tell) {
    this.tell = tell;
    /** @type {({index: number, values: Map<number, string>} | null)[]} by Tenon's number */
    this.known = Array(MOST_PADS).fill(null);
  }

  /** An iframe may be denied them. */
  static connected() {
    try {
      return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
      return [];
    }
  }

  /** @type {(pad: Gamepad) => [number, number, number][]} each control's key and value */
  static read({ buttons, axes }) {
    /** @type {[number, number, number][]} */
    const pressed = PAD_KEYS.map((key, index) => [key, Number(buttons[index]?.pressed ?? 0), 0]);
    return [
      ...pressed.filter(([key]) => key),
      [LEFT_TRIGGER, buttons[6]?.value ?? 0, 0],
      [RIGHT_TRIGGER, buttons[7]?.value ?? 0, 0],
      [LEFT_STICK, axes[0] ?? 0, axes[1] ?? 0],
      [RIGHT_STICK, axes[2] ?? 0, axes[3] ?? 0],
    ];
  }

  /** @type {(device: number, values: Map<number, string>, pad: Gamepad, isFocused: boolean) => void} */
  follow(device, values, pad, isFocused) {
    for (const [key, ...live] of Gamepads.read(pad)) {
      const [x, y] = isFocused ? live : [0, 0];
      if ((values.get(key) ?? "0,0") !== `${x},${y}`) {
        values.set(key, `${x},${y}`);
        if (key >= LEFT_TRIGGER) {
          this.tell(EVENT.analog, key, device, x, y);
        } else {
          this.tell(x ? EVENT.keyDown : EVENT.keyUp, key, device);
        }
      }
    }
  }

  /** @type {(isFocused: boolean) => void} A gamepad takes the first free number. */
  poll(isFocused) {
    const pads = Gamepads.connected();
    for (const { index } of pads) {
      const free = this.known.indexOf(null);
      if (free >= 0 && !this.known.some((known) => known?.index === index)) {
        this.known[free] = { index, values: new Map() };
        this.tell(EVENT.padAdded, 0, free);
      }
    }
    this.known.forEach((known, device) => {
      const pad = pads.find(({ index }) => index === known?.index);
      if (known && pad) {
        this.follow(device, known.values, pad, isFocused);
      } else if (known) {
        this.known[device] = null;
        this.tell(EVENT.padRemoved, 0, device);
      }
    });
  }
}
