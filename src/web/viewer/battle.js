// Reads the battle out of the page. docs/contributors/formats.md describes the data.

import { find } from "#viewer/dom.js";
import { Round } from "#viewer/round.js";

/**
 * @typedef {{name: string, contestant: number, droid: boolean, sentry: boolean, leader: boolean}} Entrant
 * @typedef {{number: number, turns: number, winner: number | null, scores: number[]}} Summary
 * @typedef {object} Battle
 * @property {number} version
 * @property {string} seed
 * @property {[number, number]} field
 * @property {number} sentry_border
 * @property {string[]} contestants
 * @property {Entrant[]} robots
 * @property {Summary[]} rounds
 */

const VERSION = 1;

/** @returns {Battle} */
export function readBattle() {
  const battle = JSON.parse(find("battle", HTMLScriptElement).text);
  if (battle.version !== VERSION) {
    throw new Error(`The battle's data has version ${battle.version}; this viewer reads ${VERSION}.`);
  }
  if (battle.rounds.length === 0) throw new Error("The battle has no rounds.");
  return battle;
}

/**
 * @param {Battle} battle
 * @param {number} index the round's place in the page
 */
export async function readRound(battle, index) {
  const summary = battle.rounds[index];
  try {
    const text = atob(document.querySelectorAll("script.round")[index].textContent ?? "");
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Round(index, summary, await new Response(unpacked).json());
  } catch (cause) {
    throw new Error(`Round ${summary.number + 1} is damaged or missing in this page.`, { cause });
  }
}

/**
 * A name without its package, for where room is short.
 * @param {string} name
 */
export function shortName(name) {
  return name.replace(/^[^ ]*\./, "");
}
