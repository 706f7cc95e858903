// Arena, the platformer and Keep, packed by one command each.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { build, root, runInPage, tenon } from "./browser.mjs";
import { pack, PHONE, play, reportOf, test, touchScreen } from "./harness.mjs";
import { visit, visitBare, work } from "./harness.mjs";

const example = (name) => `${root}/examples/${name}`;
const packExample = (name) => pack(name, () => example(name));
const readReport = () => JSON.parse(fs.readFileSync(`${work}/report.json`));
const pixelsOf = (input) => execFileSync("convert", ["png:-", "rgb:-"], { input, maxBuffer: 1e8 });

for (const [name, script] of [
  ["arena", fs.readFileSync(`${example("arena")}/match.yaml`)],
  ["platformer", "[{frame: 10, tap: space}, {frame: 80, press: right}]"],
  [
    "keep",
    "[{frame: 10, pointer: [800, 200], tap: mouse_left}, {frame: 150, tap: 6}, " +
      "{frame: 200, tap: 3}, {frame: 230, tap: 1}, {frame: 280, tap: 2}]",
  ],
]) {
  test(`${name} replays a Linux recording, with its picture, and its save opens there`, async () => {
    fs.writeFileSync(`${work}/input.yaml`, script);
    const run = ["run", example(name), "--headless", "--report", `${work}/report.json`];
    const played = ["--frames", "300", "--input", `${work}/input.yaml`];
    tenon(...run, ...played, "--record", `${work}/run.rec`, "--screenshot", `${work}/linux.png`);
    const { page, lines } = await visitBare(packExample(name));
    const args = "--headless --replay run.rec --screenshot web.png --save web.save".split(" ");
    const files = { "run.rec": fs.readFileSync(`${work}/run.rec`) };
    const { report, made } = await runInPage(page, args, files);
    assert.deepEqual(
      lines.filter((line) => !line.includes("the replay matches up to its end")),
      [],
    );
    assert.equal(report.world_hash, readReport().world_hash);
    assert(pixelsOf(made["web.png"]).equals(pixelsOf(fs.readFileSync(`${work}/linux.png`))));

    fs.writeFileSync(`${work}/web.save`, made["web.save"]);
    tenon(...run, "--load", `${work}/web.save`, "--frames", "0");
    assert.equal(readReport().world_hash, report.world_hash);
  });
}

test("the engine's part of Arena is at most 2 MB gzipped", () => {
  const { folder } = packExample("arena");
  const sizes = ["tenon.wasm", "tenon.js"].map((name) =>
    gzipSync(fs.readFileSync(`${folder}/${name}`)),
  );
  assert(sizes[0].length + sizes[1].length <= 2e6);
});

const framesPass = ({ page }, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) {
      await new Promise(requestAnimationFrame);
    }
  }, count);

test("Arena is started, played and paused by touch", async () => {
  const game = await visit(PHONE);
  await play(game, packExample("arena").address, "--set=state=title", "--renderer=software");
  const touch = await touchScreen(game);
  await framesPass(game, 10);
  await game.page.touchscreen.tap(422, 250);
  await framesPass(game, 60);
  const stick = { id: 1, x: 150, y: 292 };
  await touch(stick);
  await framesPass(game, 5);
  await touch(stick, { id: 2, x: 805, y: 86 });
  await framesPass(game, 5);
  await touch();
  await framesPass(game, 5);
  await game.page.keyboard.press("Escape");
  assert.deepEqual((await reportOf(game)).states, ["main", "paused"]);
});

test("Keep plays on WebGL by touch, and its pack has no assimp", async () => {
  const packed = packExample("keep");
  assert(!fs.readFileSync(`${packed.folder}/tenon.wasm`).includes("OBJ: vertex normal index"));
  const game = await visit(PHONE);
  await play(game, packed.address, "--renderer=opengl");
  await framesPass(game, 5);
  const before = pixelsOf(await game.page.screenshot());
  await game.page.touchscreen.tap(640, 120);
  await framesPass(game, 15);
  const after = pixelsOf(await game.page.screenshot());
  const changed = before.filter((byte, i) => Math.abs(byte - after[i]) > 16).length;
  assert(changed > before.length / 10, "the camera follows the hero");
  assert.deepEqual(game.lines, []);
});

test("a browser hosts Arena at a relay, and ends on one hash with a player on Linux", async () => {
  const relay = spawn(`${build}/tenon`, ["relay", "127.0.0.1:0"]);
  try {
    const [address] = String(await once(relay.stdout, "data")).match(/127[\d.:]+/);
    const options = ["--headless", "--relay", address, "--set=net.end_tick=180"];
    const game = await visitBare(packExample("arena"));
    const files = { "keys.yaml": Buffer.from("[{frame: 5, press: [a, mouse_left]}]") };
    const hosts = ["--host=TEST-123456", "--players=2", "--input=keys.yaml"];
    const hosting = runInPage(game.page, [...options, ...hosts], files);
    await game.logged("hosting on room TEST-123456");
    const joins = ["--join=TEST-123456", `--input=${example("arena")}/match.yaml`];
    tenon("run", example("arena"), ...options, ...joins, `--report=${work}/report.json`);
    const { report } = await hosting;
    assert.equal(report.world_hash, readReport().world_hash);
    assert.deepEqual([report["tenon-net"].desyncs, readReport()["tenon-net"].player], [0, 1]);
  } finally {
    relay.kill();
  }
});
