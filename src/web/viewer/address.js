// The address names the round, the turn and the inspected robot, all from 1: #round=3&turn=120&robot=2.
// It opens paused at a turn that it names, unless it ends in "&playing".

/** Browsers refuse a page that rewrites its address too often. */
const INTERVAL_MS = 400;

/** @typedef {{round: number, turn: number, robot: number, playing: boolean}} Place the round and the robot are from 0 */

/**
 * @param {string} hash
 * @returns {Place}
 */
export function readAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [round, turn, robot] = ["round", "turn", "robot"].map((name) => Math.floor(Number(fields.get(name))));
  return { round: (round || 1) - 1, turn: turn || 1, robot: (robot || 1) - 1, playing: !turn || fields.has("playing") };
}

/**
 * Keeps the address up to date, and goes to one that is typed. A write can make the browser drop
 * such an address, so the turns that pass while playing cause none.
 * @param {import("#viewer/player.js").Player} player
 */
export function followAddress(player) {
  // A page that is written into a frame, as in a notebook, has no address.
  if (location.protocol === "about:") return;
  const { signal } = player;
  let [known, wanted, withoutTurn, timer] = [location.hash, "", "", 0];
  const write = () => {
    // The browser may have taken a typed address, and not told of it yet.
    if (timer || signal.aborted || location.hash !== known || wanted === known) return;
    history.replaceState(null, "", (known = wanted));
    timer = window.setTimeout(() => {
      timer = 0;
      write();
    }, INTERVAL_MS);
  };
  player.addEventListener("change", () => {
    const { round, turn, selected, playing } = player;
    const start = `#round=${round.summary.number + 1}`;
    const end = `${selected ? `&robot=${selected + 1}` : ""}${playing ? "&playing" : ""}`;
    if (playing && withoutTurn === start + end) return;
    [withoutTurn, wanted] = [start + end, `${start}&turn=${turn}${end}`];
    // Once all the changes that one action makes are done.
    queueMicrotask(write);
  });
  const follow = () => player.go(readAddress((known = location.hash)));
  addEventListener("hashchange", follow, { signal });
}
