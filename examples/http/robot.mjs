#!/usr/bin/env node
// A robot for `jarena arena`. It chases its enemy, and fires from close by.
// Options: --server URL, --name NAME, --join ID, --opponent NAME, --rounds N

import { parseArgs } from "node:util";

/**
 * @typedef {{heading: number, gun_heading: number, radar_heading: number}} State
 * @typedef {{type: string, bearing: number, distance: number, heading: number, velocity: number}} GameEvent
 * @typedef {{round: number, turn: number, finished: boolean, state: State, events: GameEvent[]}} Answer
 */

const RADIANS_PER_DEGREE = Math.PI / 180;
const POWER = 2;
const BULLET_SPEED = 20 - 3 * POWER;

const { values: options } = parseArgs({
  options: {
    server: { type: "string", default: "http://127.0.0.1:8080" },
    name: { type: "string", default: "JavaScript" },
    join: { type: "string" },
    opponent: { type: "string", default: "demo.Orbiter" },
    rounds: { type: "string", default: "3" },
  },
});
let token = "";

/**
 * The same direction, from -180 to 180.
 * @param {number} degrees
 */
const relative = (degrees) => degrees - 360 * Math.round(degrees / 360);

/**
 * The commands for one turn.
 * @param {Answer} answer
 */
function decide({ state: me, events }) {
  const enemy = events.findLast((event) => event.type === "scanned_robot");
  if (!enemy) return { turn_radar_right: 45, adjust_radar_for_gun_turn: true };
  const direction = me.heading + enemy.bearing;
  const sideways = enemy.velocity * Math.sin((enemy.heading - direction) * RADIANS_PER_DEGREE);
  const lead = Math.asin(sideways / BULLET_SPEED) / RADIANS_PER_DEGREE;
  const aim = relative(direction + lead - me.gun_heading);
  return {
    ahead: enemy.distance - 60,
    turn_right: enemy.bearing,
    adjust_gun_for_robot_turn: true,
    turn_gun_right: aim,
    turn_radar_right: 2 * relative(direction - me.radar_heading),
    scan: true,
    fire: Math.abs(aim) < 10 && enemy.distance < 250 ? POWER : null,
  };
}

/**
 * POSTs the body, or GETs without one. Status 202 means: ask again.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function ask(path, body) {
  for (;;) {
    const response = await fetch(new URL(`/api/v1${path}`, options.server), {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${answer.code}: ${answer.message}`);
    if (response.status !== 202) return answer;
  }
}

const wish = { opponents: [options.opponent], rounds: Number(options.rounds), start_when: 1 };
const battle = `/battles/${options.join ?? (await ask("/battles", wish)).id}`;
token = (await ask(`${battle}/robots`, { name: options.name })).token;

/** @type {Answer} */
let seen = await ask(`${battle}/turn`);
while (!seen.finished) {
  seen = await ask(`${battle}/turn`, { round: seen.round, turn: seen.turn, ...decide(seen) });
}

const { result, links } = await ask(battle);
for (const row of result.results) console.log(`${row.name}: ${row.score}`);
console.log(`Replay: ${new URL(links.replay, options.server)}`);
