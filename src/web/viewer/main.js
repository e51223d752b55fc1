// Puts the viewer together.

import { followAddress, readAddress } from "#viewer/address.js";
import { readBattle, readRound, shortName } from "#viewer/battle.js";
import { mountControls } from "#viewer/controls.js";
import { find } from "#viewer/dom.js";
import { mountField } from "#viewer/field.js";
import { mountInspector } from "#viewer/inspector.js";
import { Player } from "#viewer/player.js";
import { mountRounds, mountScoreboard } from "#viewer/scoreboard.js";
import { mountTimeline } from "#viewer/timeline.js";

/** @param {import("#viewer/battle.js").Battle} battle */
function showTitle({ contestants, rounds, field, seed }) {
  const title = contestants.length > 3 ? `Melee of ${contestants.length}` : contestants.map(shortName).join(" vs ");
  document.title = `${title} · jarena`;
  find("title", HTMLElement).textContent = title;
  const length = rounds.length === 1 ? "1 round" : `${rounds.length} rounds`;
  find("facts", HTMLElement).textContent = `${length} · ${field.join(" × ")} · seed ${seed}`;
}

async function start() {
  const battle = readBattle();
  showTitle(battle);
  const { index, turn } = readAddress(battle);
  const player = new Player(battle, await readRound(battle, index));
  const parts = [mountField, mountTimeline, mountControls, mountScoreboard, mountRounds, mountInspector];
  for (const mount of parts) player.addEventListener("change", mount(player));
  followAddress(player);
  player.seek(turn ?? 1);
  new ResizeObserver(() => player.changed()).observe(find("stage", HTMLElement));
  if (!turn && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
}

addEventListener("error", ({ error }) => {
  if (!(error instanceof Error)) return;
  const notice = find("error", HTMLElement);
  notice.textContent = error.message;
  notice.hidden = false;
});
start().catch(reportError);
