// `tenon pack --target web` and `tenon serve`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { root, runInPage, tenon } from "./browser.mjs";
import { colourAt, pack, test, until, visit, visitBare, work, writeGame } from "./harness.mjs";
import { packProbe } from "./probe.mjs";

function writeOwnPage() {
  return writeGame("own", {
    "game.yaml": 'window: {size: [200, 100], clear: "#00ff00"}\nrenderer: vulkan',
    "web/index.html": `<!doctype html><link rel="icon" href="data:,"><canvas></canvas>
      <script src="tenon.js"></script><script src="more/start.js"></script>`,
    "web/more/start.js": 'Tenon.start({ canvas: document.querySelector("canvas") });',
  });
}

test("a game brings its own page, whose canvas needs no style", async () => {
  const { address, folder } = pack("own", writeOwnPage);
  const game = await visit({ deviceScaleFactor: 2 });
  await game.page.goto(address);
  await until("green", async () => (await colourAt(game, 200, 100)) === "00FF00");
  assert.equal(await colourAt(game, 215, 100), "FFFFFF");
  assert.equal(await game.page.evaluate(() => document.querySelector("canvas").width), 400);
  assert(!fs.existsSync(`${folder}/page.js`));
  assert(!fs.readFileSync(`${folder}/assets.zip`).includes("index.html"));
});

test("given files replace packed ones, and wrong options are named", async () => {
  const { page } = await visitBare(packProbe());
  const files = { "scene.yaml": Buffer.from("entities: [{transform: {}}, {transform: {}}]") };
  assert.equal((await runInPage(page, ["--headless", "--frames=1"], files)).report.entities, 2);
  for (const [options, pattern] of [
    [{ arg: [] }, /no option "arg"/],
    [{ args: "--frames 5" }, /array of words/],
    [{ files: { a: "text" } }, /Uint8Array/],
  ]) {
    assert.match(
      await page.evaluate((options) => Tenon.start(options).catch(String), options),
      pattern,
    );
  }
});

test("a pack leaves out what its game does not use, and says so if that is asked for", async () => {
  const packed = pack("own", writeOwnPage);
  const program = fs.readFileSync(`${packed.folder}/tenon.wasm`);
  for (const trace of [
    "Bitstream",
    "libFLAC",
    "Xiph",
    "Bogus marker",
    "assimp",
    "tenon.sound/1\0tenon.a",
  ]) {
    assert(!program.includes(trace), trace);
  }
  assert(fs.readFileSync(`${packProbe().folder}/tenon.wasm`).includes("Bitstream"));
  const { page } = await visitBare(packed);
  const files = { "late.yaml": Buffer.from("entities: [{transform: {}, text: {text: hello}}]") };
  const { message } = await runInPage(
    page,
    ["--headless", "--frames=2", "--set=scene=late.yaml"],
    files,
  );
  assert.match(message, /made without text; pack it again with --with text/);
});

function writeFormats() {
  const folder = writeGame("formats", {
    "game.yaml": "scene: scene.yaml\nplugins: [import-model]\nwindow: {size: [320, 200]}",
    "scene.yaml": `entities:
- {transform: {position: [50, 50]}, sprite: {image: really-a-jpeg.png}}
- {transform: {position: [20, 150]}, text: {text: "שלום office"}}
- {transform3: {}, model: rocket.obj}
- {transform3: {position: [0, 0, 9]}, camera3: {}}`,
  });
  const script = `sox -D -r 44100 -n -b 16 a.wav synth 0.2 sine 440 vol 0.3 && sox a.wav a.ogg &&
    lame --quiet a.wav a.mp3 && opusenc --quiet a.wav opus.ogg && flac -s --ogg a.wav -o a.oga &&
    convert -size 64x64 plasma: jpg:really-a-jpeg.png && cp "$0"/rocket.obj "$0"/rocket.mtl .`;
  execFileSync("sh", ["-c", script, `${root}/examples/meshes`], { cwd: folder });
  return folder;
}

test("every kind of file is read as on Linux", async () => {
  const { page } = await visitBare(pack("formats", writeFormats));
  const shot = ["--headless", "--frames", "2", "--screenshot"];
  tenon("run", `${work}/formats`, ...shot, `${work}/linux.png`);
  const { made } = await runInPage(page, [...shot, "web.png"]);
  const difference = ["-metric", "AE", "png:-", `${work}/linux.png`, "null:"];
  execFileSync("compare", difference, { input: made["web.png"], stdio: "pipe" });

  for (const clip of ["a.wav", "a.ogg", "a.mp3", "opus.ogg", "a.oga"]) {
    const args = "--headless --frames 10 --audio-out out.wav --set scene=one.yaml".split(" ");
    const files = { "one.yaml": Buffer.from(`entities: [{sound: {clip: ${clip}}}]`) };
    const wave = (await runInPage(page, args, files)).made["out.wav"];
    const left = Array.from({ length: 4800 }, (_, i) => wave.readInt16LE(44 + 4 * (2400 + i)));
    const rises = left.filter((sample, i) => i > 0 && sample >= 0 && left[i - 1] < 0);
    assert(Math.abs(rises.length - 44) <= 1, `${clip} has ${rises.length} waves in 0.1 s`);
  }
});

test("a new game, which Meson builds, packs and gives the same world", async () => {
  const makeGame = () => tenon("new", `${work}/new`) && `${work}/new`;
  const { page } = await visitBare(pack("new", makeGame));
  tenon("run", `${work}/new`, "--headless", "--frames", "30", "--report", `${work}/report.json`);
  const { report } = await runInPage(page, ["--headless", "--frames", "30"]);
  assert.equal(report.world_hash, JSON.parse(fs.readFileSync(`${work}/report.json`)).world_hash);
});

test("`tenon serve` gives only its folder's files, and only to this machine's name", async () => {
  const { hostname, port } = new URL(packProbe().address);
  fs.writeFileSync(`${work}/secret`, "");
  fs.symlinkSync(`${work}/secret`, `${work}/site/link`);
  const ask = (path, options) =>
    new Promise((resolve) =>
      http.request({ hostname, port, path, ...options }, resolve).end(),
    ).then(
      (answer) => answer.resume() && [answer.statusCode, answer.headers.location].join(" ").trim(),
    );
  const folder = "/a%20pr%C3%B4be";
  assert.equal(await ask(`${folder}/tenon.js?1`), "200");
  assert.equal(await ask(folder), `302 .${folder}/`);
  for (const path of ["/../secret", "/%2e%2e/secret", "/link", `${folder}/.tenon-pack`]) {
    assert.equal(await ask(path), "404", path);
  }
  assert.equal(await ask("/", { headers: { host: "another.example" } }), "403");
  assert.equal(await ask("/", { method: "PUT" }), "405");
});
