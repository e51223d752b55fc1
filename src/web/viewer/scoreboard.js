// The standings so far, and the list of rounds.

import { shortName } from "#viewer/battle.js";
import { accent } from "#viewer/colors.js";
import { element, find, setText } from "#viewer/dom.js";

/** @typedef {import("#viewer/player.js").Player} Player */

/**
 * @param {Player} player
 * @param {number} contestant
 */
function contestantRow(player, contestant) {
  const { contestants, robots, rounds } = player.battle;
  const members = [...robots.keys()].filter((robot) => robots[robot].contestant === contestant);
  const name = element("button", "", contestants[contestant]);
  name.title = contestants[contestant];
  // Each further click goes on to a team's next member.
  name.addEventListener("click", () => player.select(members[members.indexOf(player.selected) + 1] ?? members[0]));
  const bars = members.map(() => element("i", ""));
  const [energy, wins, score] = ["energy", "wins", "score"].map((kind) => element("td", kind));
  const row = element("tr", "", element("th", "", name, element("div", "bars", ...bars)), energy, wins, score);
  row.style.setProperty("--accent", accent(contestant));
  /** @param {number} decided how many rounds count */
  const update = (decided) => {
    const { round, turn } = player;
    const poses = members.map((robot) => round.pose(robot, turn));
    const dead = poses.every((pose) => !pose);
    bars.forEach((bar, at) => {
      const share = (poses[at]?.energy ?? 0) / (round.pose(members[at], 1)?.energy || 1);
      bar.style.setProperty("--share", `${Math.min(100, Math.round(100 * share))}%`);
    });
    row.classList.toggle("dead", dead);
    row.classList.toggle("selected", members.includes(player.selected));
    setText(energy, dead ? "dead" : poses.reduce((sum, pose) => sum + (pose?.energy ?? 0), 0).toFixed(1));
    setText(wins, String(rounds.slice(0, decided).filter(({ winner }) => winner === contestant).length));
    setText(score, String(rounds[decided - 1]?.scores[contestant] ?? 0));
  };
  return { row, update };
}

/**
 * @param {Player} player
 * @returns {() => void} what brings it up to date
 */
export function mountScoreboard(player) {
  const body = find("scoreboard", HTMLTableElement).tBodies[0];
  const rows = player.battle.contestants.map((_, contestant) => contestantRow(player, contestant));
  let sortedAfter = -1;
  return () => {
    const decided = player.round.index + Number(player.turn >= player.round.decidedOn);
    for (const { update } of rows) update(decided);
    if (decided === sortedAfter) return;
    sortedAfter = decided;
    const scores = player.battle.rounds[decided - 1]?.scores ?? rows.map(() => 0);
    const order = [...rows.keys()].sort((a, b) => scores[b] - scores[a]);
    body.replaceChildren(...order.map((contestant) => rows[contestant].row));
  };
}

/**
 * @param {Player} player
 * @returns {() => void} what brings it up to date
 */
export function mountRounds(player) {
  const { rounds, contestants } = player.battle;
  const buttons = rounds.map(({ number, winner }, index) => {
    const name = winner === null ? "nobody" : contestants[winner];
    const button = element("button", "", element("b", "", String(number + 1)), element("span", "", shortName(name)));
    button.title = button.ariaLabel = `Round ${number + 1}, won by ${name}`;
    button.style.setProperty("--accent", winner === null ? "gray" : accent(winner));
    button.addEventListener("click", () => player.open(index));
    return button;
  });
  const list = find("rounds", HTMLElement);
  list.append(...buttons);
  let current = -1;
  return () => {
    if (current === player.round.index) return;
    buttons[current]?.removeAttribute("aria-current");
    current = player.round.index;
    buttons[current].ariaCurrent = "true";
    list.scrollTop = buttons[current].offsetTop - list.clientHeight / 2;
  };
}
