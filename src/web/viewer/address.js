// The address names the round and the turn, both from 1: #round=3&turn=120.

/** Browsers refuse a page that rewrites its address too often. */
const INTERVAL_MS = 400;

/** @param {import("#viewer/battle.js").Battle} battle */
export function readAddress(battle) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const index = battle.rounds.findIndex(({ number }) => number + 1 === Number(fields.get("round")));
  return { index: Math.max(index, 0), turn: Math.floor(Number(fields.get("turn"))) || undefined };
}

/** @param {import("#viewer/player.js").Player} player */
export function followAddress(player) {
  let timer = 0;
  const write = () => {
    timer = 0;
    const hash = `#round=${player.round.summary.number + 1}&turn=${player.turn}`;
    if (hash !== location.hash) history.replaceState(null, "", hash);
  };
  player.addEventListener("change", () => {
    timer ||= window.setTimeout(write, INTERVAL_MS);
  });
  addEventListener("hashchange", () => {
    const { index, turn } = readAddress(player.battle);
    player.pause();
    player.open(index, turn);
  });
}
