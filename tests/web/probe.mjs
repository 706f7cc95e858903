// A game that logs what reaches it. It has a white square with a red material at (100, 100).
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { root } from "./browser.mjs";
import { pack, writeGame } from "./harness.mjs";

export const NAME = 'Jeu "é" </title><script>console.error(1)</script> @NAME@ & 🎲';

function write() {
  const folder = writeGame("probe", {
    "game.yaml": `name: ${JSON.stringify(NAME)}
plugins: [tenon-touch, probe]
window: {size: [640, 360], clear: "#204060"}
scene: scene.yaml
bindings: {actions: {jump: space}}
touch: {controls: [{stick: pad_left_stick}, {button: space, color: "#ffff00"}]}`,
    "scene.yaml": `entities:
- transform: {position: [100, 100]}
  shape: {kind: rect, size: [60, 60], color: "#ffffff"}
  material: {shader: red.glsl}`,
    "red.glsl": "vec4 effect(vec4 color, vec2 uv) { return color * vec4(1.0, 0.0, 0.0, 1.0); }",
    "src/probe.c": fs.readFileSync(`${root}/tests/web/programs/probe.c`),
  });
  const tone = "synth 1 sine 440 vol 0.5 remix 1 0".split(" ");
  execFileSync("sox", ["-D", "-r", "44100", "-n", "-b", "16", `${folder}/tone.flac`, ...tone]);
  return folder;
}

export const packProbe = () => pack("a prôbe", write);
