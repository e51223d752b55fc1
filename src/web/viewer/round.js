// One round, unpacked: what is where at any time. A time is a turn, or a moment between two.

/**
 * @typedef {Record<keyof typeof SCALES, number>} Pose
 * @typedef {{body: number, gun: number, radar: number, scan: number}} Livery
 * @typedef {["color", number] | ["stroke", number, number[]?] | ["font", number] | ["draw", string]
 *   | ["fill", string, CanvasFillRule?] | ["text", string, number, number]} Operation
 * @typedef {[turn: number, kind: "robot" | "bullet" | "wall", x: number, y: number, power: number,
 *   owner: number, victim: number | null]} Impact
 * @typedef {object} RoundData
 * @property {Record<keyof Pose, number[]>[]} robots
 * @property {[turn: number, turns: number, owner: number, x: number, y: number, heading: number,
 *   power: number, color: number][]} bullets
 * @property {Impact[]} impacts
 * @property {[turn: number, robot: number, body: number, gun: number, radar: number, scan: number][]} colors
 * @property {[turn: number, robot: number, text: string][]} console
 * @property {[turn: number, robot: number, key: string, value: string | null][]} properties
 * @property {[turn: number, robot: number, operations: Operation[]][]} paint
 */

const SCALES = { x: 10, y: 10, energy: 100, heading: 1000, gun: 1000, radar: 1000, sweep: 1000 };
/** A round goes on for this many turns after it is decided. */
const LAST_TURNS = 150;

/**
 * How many entries of a list in order of turn have happened by `time`.
 * @param {[number, ...unknown[]][]} entries
 * @param {number} time
 */
function countUntil(entries, time) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Record<keyof Pose, number[]>} columns */
function decodeTrack(columns) {
  const sums = { x: 0, y: 0, energy: 0, heading: 0, gun: 0, radar: 0, sweep: 0 };
  const names = /** @type {(keyof Pose)[]} */ (Object.keys(SCALES));
  return columns.x.map((_, at) => {
    const pose = { ...sums };
    for (const name of names) {
      sums[name] += columns[name][at];
      pose[name] = sums[name] / SCALES[name];
    }
    return pose;
  });
}

/** @param {RoundData["properties"]} changes */
function groupByKey(changes) {
  /** @type {Map<string, RoundData["properties"]>} */
  const groups = new Map();
  for (const change of changes) {
    const group = groups.get(change[2]) ?? [];
    group.push(change);
    groups.set(change[2], group);
  }
  return [...groups.values()];
}

export class Round {
  /**
   * @param {number} index
   * @param {import("#viewer/battle.js").Summary} summary
   * @param {RoundData} data
   */
  constructor(index, summary, data) {
    this.index = index;
    this.summary = summary;
    this.turns = summary.turns;
    this.decidedOn = Math.max(1, summary.turns - LAST_TURNS);
    /** Each robot's poses from turn 1, while it lives. */
    this.tracks = data.robots.map(decodeTrack);
    this.bullets = data.bullets;
    this.impacts = data.impacts;
    this.deaths = this.tracks
      .map((track, robot) => ({ robot, turn: track.length + 1, pose: track.at(-1) }))
      .filter(({ turn }) => turn <= this.turns);
    this.logs = data.robots.map((_, robot) => {
      /** @param {[number, number, ...unknown[]]} entry */
      const own = (entry) => entry[1] === robot;
      return {
        colors: data.colors.filter(own),
        console: data.console.filter(own),
        properties: groupByKey(data.properties.filter(own)),
        paint: new Map(data.paint.filter(own).map(([turn, , operations]) => [turn, operations])),
      };
    });
  }

  /**
   * @param {number} robot
   * @param {number} time
   * @returns {Pose | undefined} nothing once the robot is dead
   */
  pose(robot, time) {
    const turn = Math.floor(time);
    const [from, to] = [this.tracks[robot][turn - 1], this.tracks[robot][turn]];
    const share = time - turn;
    if (!to || share === 0) return from;
    /** @param {"heading" | "gun" | "radar"} part */
    const turned = (part) => {
      const change = to[part] - from[part];
      return from[part] + share * Math.atan2(Math.sin(change), Math.cos(change));
    };
    return {
      ...from,
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
      heading: turned("heading"),
      gun: turned("gun"),
      radar: turned("radar"),
    };
  }

  /** @param {number} time */
  bulletsInFlight(time) {
    return this.bullets
      .filter(([turn, turns]) => turn <= time && time < turn + turns)
      .map(([turn, , owner, x, y, heading, power, color]) => {
        const age = time - turn;
        const way = age * (20 - 3 * power);
        const at = { x: x + way * Math.sin(heading), y: y + way * Math.cos(heading) };
        return { ...at, age, owner, heading, power, color };
      });
  }

  /**
   * @param {number} after
   * @param {number} until
   */
  impactsBetween(after, until) {
    return this.impacts.slice(countUntil(this.impacts, after), countUntil(this.impacts, until));
  }

  /**
   * @param {number} robot
   * @param {number} time
   * @returns {Livery}
   */
  livery(robot, time) {
    const { colors } = this.logs[robot];
    const [, , body, gun, radar, scan] = colors[Math.max(0, countUntil(colors, time) - 1)];
    return { body, gun, radar, scan };
  }

  /**
   * The latest things that a robot has printed.
   * @param {number} robot
   * @param {number} turn
   * @param {number} limit
   */
  printed(robot, turn, limit) {
    const entries = this.logs[robot].console;
    const count = countUntil(entries, turn);
    return entries.slice(Math.max(0, count - limit), count);
  }

  /**
   * @param {number} robot
   * @param {number} turn
   * @returns {[string, string][]}
   */
  properties(robot, turn) {
    return this.logs[robot].properties.flatMap((changes) => {
      const [, , key = "", value = null] = changes[countUntil(changes, turn) - 1] ?? [];
      return value === null ? [] : [[key, value]];
    });
  }
}
