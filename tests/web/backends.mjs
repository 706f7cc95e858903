// The browser's window, renderers and sound.
import assert from "node:assert/strict";
import fs from "node:fs";
import { build, root, runInPage, tenon } from "./browser.mjs";
import { colourAt, pack, PHONE, play, reportOf, test, touchScreen } from "./harness.mjs";
import { until, visit, visitBare, writeGame } from "./harness.mjs";
import { packProbe } from "./probe.mjs";

/** `tenon pack` checks the game here first, and so needs a plugin of that name for Linux too. */
function writeConformance() {
  const source = '#include <tenon/plugin.h>\nTN_PLUGIN("conformance", .version = "1");\n';
  const folder = writeGame("conformance", { "game.yaml": "plugins: [conformance]", "c.c": source });
  fs.cpSync(`${root}/sdk/conformance/shaders`, folder, { recursive: true });
  tenon("check", folder);
  fs.rmSync(`${folder}/c.c`);
  const built = `${build}/web/tests/web/programs/conformance.so`;
  fs.copyFileSync(built, `${folder}/build/conformance.wasm`);
  return folder;
}

for (const renderer of ["opengl", "software"]) {
  test(`the ${renderer} renderer conforms`, async () => {
    const { page, lines } = await visitBare(pack("conformance", writeConformance));
    const choice = `settings.conformance.renderer=${renderer}`;
    await runInPage(page, ["--headless", "--frames", "0", "--set", choice]);
    assert.deepEqual(
      lines.filter((line) => /^not ok|SKIP|^# off/.test(line)),
      [],
    );
    assert.match(lines.join("\n"), /^# \d\d+ checks, 0 failed$/m);
  });
}

async function playProbe(profile, ...args) {
  const game = await visit(profile);
  await play(game, packProbe().address, ...args);
  await game.logged(" draws ");
  return game;
}

const showsRed = (game) => until("red", async () => (await colourAt(game, 100, 100)) === "FF0000");

test("keys, text, the mouse, the wheel and the focus reach the game", async () => {
  const game = await playProbe();
  const { page } = game;
  await page.evaluate(() => {
    window.left = [];
    addEventListener("keydown", (event) => event.defaultPrevented || left.push(event.code));
  });
  for (const key of ["Space", "Shift+KeyA", "ArrowDown", "Numpad7", "Control+KeyK", "F12"]) {
    await page.keyboard.press(key);
  }
  await page.mouse.click(30, 40, { button: "right" });
  await page.mouse.wheel(0, -200);
  await page.keyboard.down("KeyD");
  await page.evaluate(() => document.activeElement.blur());
  for (const line of [
    "action_down jump",
    "text  #0 U+41",
    "key_up kp_7",
    "key_down mouse_right #0 U+0 at 30,40",
    "wheel  #0 U+0 at 30,40 by 0.0,2.0",
    "key_up d",
    "focus_lost",
  ]) {
    await game.logged(line);
  }
  assert.deepEqual(await page.evaluate(() => left), ["ControlLeft", "KeyK", "F12"]);
});

test("a gamepad comes, is played and goes", async () => {
  const game = await playProbe();
  const setPad = (isIn) =>
    game.page.evaluate((isIn) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({
        pressed: i === 13,
        value: +(i === 7),
      }));
      navigator.getGamepads = () => [
        null,
        isIn ? { index: 1, buttons, axes: [0, 0, -1, 0] } : null,
      ];
    }, isIn);
  await setPad(true);
  await game.logged("key_down pad_down #0");
  await game.logged("key_down pad_right_trigger");
  await game.logged("analog pad_right_stick #0 U+0 at 0,0 by -1.0,0.0");
  await setPad(false);
  await game.logged("key_up pad_down");
  await game.logged("pad_removed");
});

test("three fingers hold a stick and a button, and the third is the mouse", async () => {
  const game = await playProbe(PHONE);
  const touch = await touchScreen(game);
  const [stick, button] = [
    { id: 5, x: 97, y: 292 },
    { id: 6, x: 782, y: 328 },
  ];
  assert.notEqual(await colourAt(game, button.x, button.y), "204060");
  await touch(stick);
  await touch({ ...stick, x: 200 });
  await game.logged("axis move #0 U+0 at 0,0 by 1.0,0.0");
  await touch(stick, button);
  await game.logged("action_down jump");
  await touch(stick, button, { id: 7, x: 400, y: 100 });
  await game.logged("touch_down  #2");
  await touch();
  await game.logged("action_up jump");
  await game.logged("key_up mouse_left");
  const clicks = game.lines.filter((line) => line.includes("key_down mouse_left"));
  assert.match(clicks.join(), /^[^,]* at 400,100 [^,]*,0.0$/);

  const desktop = await playProbe({ viewport: PHONE.viewport });
  assert.equal(await colourAt(desktop, button.x, button.y), "204060");
});

test("the canvas follows its window and the pixel ratio, through swaps of the renderer", async () => {
  const game = await playProbe({ deviceScaleFactor: 1.5 });
  await game.logged("render-opengl draws 960x540");
  await showsRed(game);
  await game.page.keyboard.press("KeyS");
  await game.page.setViewportSize({ width: 700, height: 400 });
  await game.logged("render-software draws 1050x600");
  await showsRed(game);
  assert.equal(await colourAt(game, 690, 300), "204060");
  await game.page.keyboard.press("KeyO");
  await game.logged("render-opengl draws 1050x600");
  await showsRed(game);
  await game.page.click("#fullscreen");
  await game.page.waitForFunction(() => document.fullscreenElement);
});

for (const renderer of ["opengl", "software"]) {
  test(`${renderer} draws again after a lost context`, async () => {
    const game = await playProbe({}, "--renderer", renderer);
    await game.page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      loser.loseContext();
      await new Promise((resolve) => setTimeout(resolve, 300));
      loser.restoreContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
    });
    await showsRed(game);
    await game.page.keyboard.press("KeyQ");
    assert.equal((await reportOf(game)).renderer, renderer);
  });
}

test("with no WebGL the game draws in software, and says so", async () => {
  const game = await visit();
  await game.page.addInitScript(() => {
    const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? real.call(this, kind, options) : null;
    };
  });
  await play(game, packProbe().address);
  await showsRed(game);
  assert.match(await game.page.innerText("#notice"), /no WebGL 2/);
});

/** Puts a recorder, on the audio thread, before the speakers of each audio context. */
function eavesdrop() {
  const code = `registerProcessor("ear", class extends AudioWorkletProcessor {
    process([[left, right]]) { left && this.port.postMessage([left.slice(), right.slice()]); return true; }
  })`;
  const connect = AudioNode.prototype.connect;
  window.heard = [[], []];
  AudioNode.prototype.connect = async function (speakers) {
    window.rate = this.context.sampleRate;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    await this.context.audioWorklet.addModule(address);
    const ear = new AudioWorkletNode(this.context, "ear");
    ear.port.onmessage = ({ data }) => data.forEach((side, i) => heard[i].push(...side));
    connect.call(connect.call(this, ear), speakers);
  };
}

test("sound starts at the first gesture, and has no gap when a frame is late", async () => {
  const game = await visit();
  await game.page.addInitScript(eavesdrop);
  await play(game, packProbe().address, "--renderer", "software");
  await game.page.keyboard.press("KeyT");
  await game.page.waitForFunction(() => heard[0].some((sample) => sample > 0.4));
  await game.page.evaluate(() => (window.heard = [[], []]));
  await game.page.keyboard.press("KeyH");
  await game.logged("held up");
  await game.page.waitForFunction(() => heard[0].length > 1.5 * rate);
  const [[left, right], rate] = await game.page.evaluate(() => [heard, rate]);
  // Each sample of a pure tone follows from the two before it.
  const factor = 2 * Math.cos((2 * Math.PI * 440) / rate);
  const jumps = left
    .slice(2)
    .filter((now, i) => Math.abs(now - factor * left[i + 1] + left[i]) > 0.004);
  assert.equal(jumps.length, 0);
  assert(left.slice(-200).some((sample) => sample > 0.49));
  assert(right.every((sample) => Math.abs(sample) < 0.001));
});
