// Drives the viewer on real battles, and compares what it shows with their traces.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { jarena, scratchFolder, startBrowser } from "./browser.js";

const folder = scratchFolder();

/** Plays a battle, and gives its page, its result, and its trace by round. */
function record(name, ...args) {
  const [recording, trace, html] = ["replay", "jsonl", "html"].map((kind) => join(folder, `${name}.${kind}`));
  const result = JSON.parse(jarena("battle", ...args, "--seed", "7", "--json", "--record", recording, "--trace", trace));
  jarena("replay", recording, "--html", html);
  const rounds = [];
  for (const line of readFileSync(trace, "utf8").trim().split("\n")) {
    const state = JSON.parse(line);
    (rounds[state.round] ??= []).push(state);
  }
  return { html, result, rounds };
}

const duel = record("duel", "demo.Orbiter", "demo.Weaver", "--rounds", "3");
const melee = record("melee", "demo.Orbiter", "demo.Weaver", "demo.Patrol", "demo.Rammer", "--rounds", "1");
const teams = record("teams", "demo.Squad", "demo.Duo", "--rounds", "1", "--field", "1200x1200");
const painter = join(import.meta.dirname, "robots/probe/Painter.java");
const painted = record("painted", painter, "demo.Orbiter", "--rounds", "1", "--paint");
const openPage = await startBrowser();

const shows = (page, round, turn) => page.getByText(`Round ${round} · turn ${turn} of`).waitFor();
const shownTurn = async (page) => Number(await page.inputValue("#scrubber"));

async function open(t, { html }, round, turn, options) {
  const page = await openPage(t, `${pathToFileURL(html)}#round=${round}&turn=${turn}`, options);
  await shows(page, round, turn);
  return page;
}

/** A copy of a battle's page with its text changed. */
function edited({ html }, name, edit) {
  const copy = join(folder, `${name}.html`);
  writeFileSync(copy, edit(readFileSync(html, "utf8")));
  return { html: copy };
}

/** The red, green and blue at a point of the field. */
function colorAt(page, { x, y }, fieldWidth = 800) {
  const read = (canvas, [x, y, fieldWidth]) => {
    const scale = canvas.width / fieldWidth;
    return [...canvas.getContext("2d").getImageData(x * scale, canvas.height - y * scale, 1, 1).data.slice(0, 3)];
  };
  return page.$eval("#field", read, [x, y, fieldWidth]);
}

async function assertRobotsMatch(page, { robots, turn }) {
  for (const [index, robot] of robots.entries()) {
    await page.selectOption("#robot", { index });
    const shown = (await page.locator("#state dd").allTextContents()).map(parseFloat);
    if (!robot.alive) {
      assert.equal(await page.textContent("#state dt"), "died on turn");
      assert.ok(shown[0] <= turn);
      continue;
    }
    const angles = [robot.heading, robot.gun_heading, robot.radar_heading].map((angle) => (angle * 180) / Math.PI);
    [robot.x, robot.y, robot.energy, ...angles].forEach((exact, at) => {
      const error = Math.abs(shown[at] - exact);
      assert.ok((at < 3 ? error : Math.min(error, 360 - error)) < 0.08, `turn ${turn}: ${shown[at]} for ${exact}`);
    });
  }
}

for (const [name, battle] of Object.entries({ duel, melee, teams })) {
  test(`${name}: robots, marks and scores match the trace and the result`, async (t) => {
    const states = battle.rounds.at(-1);
    const page = await open(t, battle, battle.rounds.length, 1);
    const deaths = states[0].robots
      .map((_, robot) => states.find(({ robots }) => !robots[robot].alive)?.turn)
      .filter(Boolean);
    const marked = await page.$$eval("#marks .death", (marks) => marks.map((mark) => Number(mark.dataset.turn)));
    assert.deepEqual(marked, deaths);
    for (const turn of [1, 77, deaths[0] - 1, deaths[0], states.length]) {
      await page.fill("#scrubber", String(turn));
      await assertRobotsMatch(page, states[turn - 1]);
    }
    const ranked = battle.result.results.toSorted((a, b) => a.rank - b.rank);
    assert.deepEqual(await page.locator("#scoreboard button").allTextContents(), ranked.map(({ name }) => name));
    assert.deepEqual((await page.locator(".score").allTextContents()).map(Number), ranked.map(({ score }) => score));
  });
}

test("the canvas has hulls and bullets where the trace does, at the screen's resolution", async (t) => {
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) > 80;
  const { robots, bullets, turn } = duel.rounds[0].find(
    ({ robots, bullets }) => bullets.length > 1 && bullets.every((bullet) => robots.every((robot) => apart(robot, bullet))),
  );
  const page = await open(t, duel, 1, turn, { deviceScaleFactor: 2 });
  await page.uncheck("#labels");
  assert.ok(await page.$eval("#field", (canvas) => Math.abs(canvas.width - 2 * canvas.clientWidth) <= 2));
  for (const bullet of bullets) assert.deepEqual(await colorAt(page, bullet), [255, 255, 255]);
  for (const [index, body] of [[0, 0, 255], [255, 0, 255]].entries()) {
    const { x, y, heading } = robots[index];
    const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
    // The gun can cover one rear corner, but not both.
    const corners = [-10, 10].map((side) => ({ x: x + side * cos - 13 * sin, y: y - side * sin - 13 * cos }));
    const colors = await Promise.all(corners.map((corner) => colorAt(page, corner)));
    assert.ok(colors.map(String).includes(String(body)), `robot ${index} is ${colors.join(" and ")}`);
  }
  const box = await page.locator("#field").boundingBox();
  const scale = box.width / 800;
  await page.click("#field", { position: { x: robots[1].x * scale, y: box.height - robots[1].y * scale } });
  assert.equal(await page.inputValue("#robot"), "demo.Weaver");
});

test("a hit's mark leads to a turn on which its victim loses energy", async (t) => {
  const page = await open(t, duel, 1, 1);
  const mark = page.locator('#marks .hit[title*="Weaver"]').first();
  await mark.dispatchEvent("click");
  const turn = await shownTurn(page);
  const [before, after] = duel.rounds[0].slice(turn - 2, turn).map(({ robots }) => robots[1].energy);
  assert.ok(before - after > 3, `${before} to ${after} on turn ${turn}`);
});

test("buttons, keys and the address move through the battle", async (t) => {
  const page = await open(t, duel, 2, 50);
  const moves = [
    [() => page.click("#forward"), 2, 51],
    [() => page.click("#back"), 2, 50],
    [() => page.keyboard.press("Shift+ArrowRight"), 2, 60],
    [() => page.keyboard.press("ArrowLeft"), 2, 59],
    [() => page.keyboard.press("End"), 2, duel.rounds[1].length],
    [() => page.keyboard.press("n"), 3, 1],
    [() => page.keyboard.press("ArrowLeft"), 3, 1],
    [() => page.click("#previous"), 2, 1],
    [() => page.click("#rounds button:first-child"), 1, 1],
    [() => page.evaluate(() => (location.hash = "round=3&turn=99")), 3, 99],
    [() => page.evaluate(() => (location.hash = "round=x&turn=999999")), 1, duel.rounds[0].length],
  ];
  for (const [move, round, turn] of moves) {
    await move();
    await shows(page, round, turn);
    await page.waitForURL((url) => url.hash === `#round=${round}&turn=${turn}`);
    await assertRobotsMatch(page, duel.rounds[round - 1][turn - 1]);
  }
});

test("the round list and the banner name the survivor", async (t) => {
  const page = await open(t, duel, 1, 1);
  const winners = duel.rounds.map((states) => ["Orbiter", "Weaver"][states.at(-1).robots.findIndex(({ alive }) => alive)]);
  assert.deepEqual(await page.locator("#rounds span").allTextContents(), winners);
  const decided = duel.rounds[0].find(({ robots }) => robots.some(({ alive }) => !alive)).turn;
  await page.fill("#scrubber", String(decided - 1));
  assert.equal(await page.isVisible("#banner"), false);
  assert.deepEqual(await page.locator(".score").allTextContents(), ["0", "0"]);
  await page.fill("#scrubber", String(decided + 1));
  assert.equal(await page.getByRole("status").textContent(), `${winners[0]} wins round 1`);
});

test("playing follows the speed, goes on to the next round and stops at the end", async (t) => {
  const page = await open(t, duel, 2, 1);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  for (const [key, turns] of [["1", 15], ["+", 30]]) {
    const before = await shownTurn(page);
    await page.keyboard.press(key);
    await page.keyboard.press("Space");
    await page.clock.runFor(500);
    await page.getByRole("button", { name: "Pause", exact: true }).dispatchEvent("click");
    await page.clock.runFor(500);
    assert.ok(Math.abs((await shownTurn(page)) - before - turns) <= 2);
  }
  await page.clock.resume();
  await page.selectOption("#speed", "16");
  await page.keyboard.press("End");
  await page.keyboard.press("Space");
  await shows(page, 3, duel.rounds[2].length);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("console, debug properties and painting keep step, switch off and stay text", async (t) => {
  const page = await open(t, painted, 1, 20);
  for (const turn of [20, 12]) {
    await page.fill("#scrubber", String(turn));
    assert.equal(await page.locator("#console div").last().textContent(), `</script><img src=x> at ${turn}\n`);
    assert.deepEqual(await page.locator("#properties div > *").allTextContents(), ["<b>time</b>", `t${turn}`]);
  }
  assert.equal(await page.locator("img, #properties b").count(), 0);
  assert.deepEqual(await colorAt(page, { x: 120, y: 60 }), [0, 255, 0]);
  await page.uncheck("#paint");
  assert.notDeepEqual(await colorAt(page, { x: 120, y: 60 }), [0, 255, 0]);
  await page.keyboard.press("i");
  assert.equal(await page.isVisible("#properties"), false);
  await page.keyboard.press("2");
  assert.doesNotMatch(await page.textContent("#console"), /img/);
});

test("a name with markup stays text", async (t) => {
  const renamed = edited(duel, "renamed", (text) => text.replaceAll("demo.Weaver", "\\u003cimg src=x>"));
  const page = await open(t, renamed, 1, 1);
  assert.equal(await page.textContent("h1"), "Orbiter vs <img src=x>");
  assert.equal(await page.locator("img").count(), 0);
});

test("a damaged round is named, and the others still play", async (t) => {
  const message = "Round 1 is damaged or missing in this page.";
  const damaged = edited(duel, "damaged", (text) => text.replace('class="round">', "$&AAAA"));
  const page = await open(t, damaged, 2, 5, { errors: [message] });
  await page.click("#previous");
  await page.getByRole("alert").getByText(message).waitFor();
  await page.click("#next");
  await shows(page, 3, 1);
});

test("it fits a phone, in light and dark", async (t) => {
  const page = await open(t, teams, 1, 100, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const [field, play] = await Promise.all(["#field", "#play"].map((id) => page.locator(id).boundingBox()));
  assert.ok(field.width > 330 && play.y + play.height < 740);
  const red = () => page.$eval("body", (body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)));
  assert.ok((await red()) < 50);
  await page.click("#theme");
  assert.ok((await red()) > 200);
});
