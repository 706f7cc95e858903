// bench.mjs FOLDER: prints the row `web.tick`, for a pack of Arena that it makes in that folder.
import fs from "node:fs";
import { launch, openBare, root, runInPage, serve, tenon } from "./browser.mjs";

const [FRAMES, ROUNDS] = [600, 5];
const arena = `${root}/examples/arena`;
const folder = process.argv[2];

const options = (frames) =>
  `--headless --frames ${frames} --renderer null --audio null --log error --set threads=1
   --set settings.arena.horde=200 --set without=[inspector,watch,crash,trace]`.split(/\s+/);

async function timeOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** In milliseconds. The time of a run with one frame is that of starting, and is taken off. */
async function costOfFrame(run) {
  const [short, long] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    short.push(await timeOf(() => run(options(1))));
    long.push(await timeOf(() => run(options(1 + FRAMES))));
  }
  return Number(((Math.min(...long) - Math.min(...short)) / FRAMES).toPrecision(3));
}

tenon("pack", arena, "--target", "web", "--renderer", "null", "-o", folder);
const [browser, server] = await Promise.all([launch(), serve(folder)]);
try {
  const page = await browser.newPage();
  await openBare(page, server);
  const inPage = async (args) => {
    const { message } = await runInPage(page, args);
    if (message) {
      throw new Error(message);
    }
  };
  const web = await costOfFrame(inPage);
  const native = await costOfFrame((args) => tenon("run", arena, ...args));
  console.log(JSON.stringify({ name: "web.tick", tenon: web, unit: "ms", peers: { native } }));
} finally {
  server.stop();
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}
