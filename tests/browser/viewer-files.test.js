// Recordings that are tampered with, dropped on the viewer, or saved from it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS, DOWNLOADS, startBrowser } from "./browser.js";
import { forgeCommands, forgeHeader, forgeTurns, opener, record, shows, withRecording } from "./recordings.js";

const duel = record("duel", "demo.Orbiter", "demo.Weaver", "--rounds", "3");
/** From `jarena battle demo.Rammer demo.Target --rounds 2 --seed 1 --record`. */
const RELEASED = join(import.meta.dirname, "../../crates/rules/src/recording/version-2.jrec");

const alerts = (page, words) => page.getByRole("alert").getByText(words).waitFor();
const marks = (page) => page.$$eval("#rounds button", (buttons) => buttons.map(({ className }) => className));

function drop(page, name, bytes) {
  const dispatch = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  return page.evaluate(dispatch, [name, bytes.toString("base64")]);
}

for (const browser of Object.keys(BROWSERS)) {
  describe(browser, async () => {
    const openPage = await startBrowser(browser);
    const open = opener(openPage);

    test("changed commands are flagged, and the other rounds still play", async (t) => {
      const page = await open(t, withRecording(duel, "commands", forgeCommands(duel, 1)), 1, 5);
      await alerts(page, "This recording is not to be trusted: round 2 does not replay as recorded");
      await page.locator("#rounds button:last-child.verified").waitFor();
      assert.deepEqual(await marks(page), ["verified", "failed", "verified"]);
      assert.equal(await page.textContent("#verdict"), "✗ Not verified");
      await page.click("#next");
      await alerts(page, "A round cannot be shown: round 2 does not replay");
      await shows(page, 3, 1);
    });

    test("a changed result is flagged", async (t) => {
      const forged = forgeHeader(duel, (json) => json.replace('"score":', "$&1"));
      const page = await open(t, withRecording(duel, "result", forged), 1, 5);
      await alerts(page, "its result is not what its rounds add up to");
      assert.equal(await page.textContent("#verdict"), "✗ Not verified");
    });

    test("a round that is too long is refused, and the page starts with another", async (t) => {
      const { html } = withRecording(duel, "long", forgeTurns(duel, 0, 2_000_001));
      const page = await openPage(t, pathToFileURL(html).href);
      await alerts(page, "round 1 is too large to view");
      await shows(page, 2, 1);
    });

    test("a page with a damaged recording says so, and still opens another", async (t) => {
      const damaged = readFileSync(duel.recording);
      damaged[1000] ^= 1;
      const page = await openPage(t, pathToFileURL(withRecording(duel, "damaged", damaged).html).href);
      await alerts(page, "its checksum does not match");
      assert.equal(await page.isVisible("#field"), false);
      await page.setInputFiles("#chooser", duel.recording);
      await page.getByText("All 3 rounds matched their hashes").waitFor();
      assert.equal(await page.getByRole("alert").count(), 0);
    });

    test("a dropped recording takes the page's place, and any other file leaves it there", async (t) => {
      const page = await open(t, duel, 3, 50);
      await drop(page, "notes.txt", Buffer.from("Orbiter won"));
      await alerts(page, "notes.txt cannot be shown: it is not a jarena recording.");
      await shows(page, 3, 50);
      await drop(page, "old.jrec", readFileSync(RELEASED));
      await page.getByText("All 2 rounds matched their hashes").waitFor();
      assert.equal(await page.textContent("h1"), "Rammer vs Target");
      assert.equal(await page.locator("#robot option").count(), 2);
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      await shows(page, 1, 2);
      await page.waitForFunction(() => location.hash === "#round=1&turn=2");
    });

    test("the page gives its recording back", async (t) => {
      const page = await open(t, duel, 1, 1);
      for (const name of readdirSync(DOWNLOADS)) rmSync(join(DOWNLOADS, name));
      await page.click("#save");
      // Playwright hears of no download from Firefox.
      const saved = () => readdirSync(DOWNLOADS).filter((name) => !/\.(part|crdownload)$/.test(name)).map((name) => readFileSync(join(DOWNLOADS, name)));
      for (let tries = 0; tries < 300 && !saved()[0]?.length; tries++) await page.waitForTimeout(100);
      assert.deepEqual(saved(), [readFileSync(duel.recording)]);
    });
  });
}

const openInChromium = await startBrowser();

test("the viewer plays in a sandboxed frame that has no address, as in a notebook", async (t) => {
  const quoted = readFileSync(duel.html, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const notebook = `${duel.html}.framed.html`;
  writeFileSync(notebook, `<meta charset="utf-8"><iframe sandbox="allow-scripts" width="1000" height="720" srcdoc="${quoted}"></iframe>`);
  const frame = (await openInChromium(t, pathToFileURL(notebook).href)).frameLocator("iframe");
  await frame.locator("#rounds button:last-child.verified").click();
  await frame.getByText(/Round 3 · turn/).waitFor();
  assert.equal(await frame.getByRole("alert").getByText("failed").count(), 0);
});
