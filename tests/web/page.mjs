// The stock page, and the player's files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { colourAt, play, test, until, visit } from "./harness.mjs";
import { NAME, packProbe } from "./probe.mjs";

async function press(game, key, answer) {
  game.lines.length = 0;
  await game.page.keyboard.press(key);
  await game.logged(answer);
}

async function reload({ page }) {
  await page.reload();
  await page.waitForSelector("#cover", { state: "hidden" });
}

const hasSaved = ({ page }) =>
  until("a save", () => page.evaluate(async () => "slots/one" in (await Tenon.savedFiles())));

test("the name stays text, progress is real, and the URL gives no options", async () => {
  const game = await visit();
  await game.page.addInitScript(() => {
    window.shares = [];
    const bar = Object.getOwnPropertyDescriptor(HTMLProgressElement.prototype, "value");
    const set = (share) => shares.push(share);
    Object.defineProperty(HTMLProgressElement.prototype, "value", { ...bar, set });
  });
  await game.page.goto(`${packProbe().address}?--renderer=software&renderer=software#--frames=1`);
  await game.logged("render-opengl draws");
  assert.equal(await game.page.title(), NAME);
  const shares = await game.page.evaluate(() => shares);
  assert(shares.length > 2 && shares[0] < 1 && shares.at(-1) === 1, String(shares));
});

test("it plays in an iframe of another origin, and its keys scroll nothing", async () => {
  const game = await visit();
  const { address, folder } = packProbe();
  const inner = address.replace("127.0.0.1", "localhost");
  const style = "display: block; width: 600px; height: 300px; margin-bottom: 2000px";
  const outer = `<link rel="icon" href="data:,"><iframe src="${inner}" style="${style}"></iframe>`;
  fs.writeFileSync(`${folder}/outer.html`, outer);
  await game.page.goto(`${address}outer.html`);
  await game.logged(" draws 600x300");
  await game.page.mouse.click(300, 100);
  await press(game, "Space", "action_up jump");
  await press(game, "PageDown", "key_up page_down");
  assert.equal(await game.page.evaluate(() => scrollY), 0);
});

test("saves and settings last, and full storage loses no earlier save", async () => {
  const game = await visit();
  const session = await game.context.newCDPSession(game.page);
  const { origin } = new URL(packProbe().address);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2e6 });
  await play(game, packProbe().address, "--set", "settings.probe.text=first");
  await press(game, "KeyW", "written");
  await hasSaved(game);
  await reload(game);
  await press(game, "KeyR", "the file says first");
  assert.equal(await colourAt(game, 300, 200), "806040");

  await press(game, "KeyB", "written");
  await game.page.waitForSelector("#notice:has-text('as it is full')");
  await reload(game);
  await press(game, "KeyR", "the file says first");
});

test("forbidden storage gives a message, and the game goes on", async () => {
  const game = await visit();
  await game.page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await play(game, packProbe().address, "--set", "settings.probe.text=brief");
  await press(game, "KeyW", "written");
  await game.page.waitForSelector("#notice:has-text('switched off')");
  await press(game, "KeyR", "the file says brief");
});

async function expectMessage({ page }, pattern) {
  await page.waitForSelector("#again");
  assert.match(await page.innerText("#cover"), pattern);
}

test("the page says why a game does not start, or has stopped", async () => {
  const { address } = packProbe();
  const failing = await visit();
  await failing.page.route(/assets\.zip/, (route) => route.fulfill({ status: 404 }));
  await failing.page.goto(address);
  await expectMessage(failing, /assets\.zip could not be downloaded: the server answered 404/);
  assert.match(failing.errors.splice(0).join(), /404/);

  const broken = await visit();
  await broken.page.route(/game\.yaml/, (route) => route.fulfill({ body: "sede: <b>" }));
  await broken.page.goto(address);
  await expectMessage(broken, /has stopped[^]*game\.yaml:1:1: unknown key "sede"/);
  assert.equal(broken.errors.splice(0).length, 1);

  for (const [key, pattern] of [
    ["KeyX", /has stopped[^]*unreachable/],
    ["KeyQ", /has ended/],
  ]) {
    const game = await visit();
    await play(game, address);
    await game.page.keyboard.press(key);
    await expectMessage(game, pattern);
  }
});
