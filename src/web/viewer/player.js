// Where the viewer is in the battle, and what it shows. It fires "change" whenever that changes.

import { readRound } from "#viewer/battle.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const TURNS_A_SECOND = 30;
/** A tab that was hidden goes on where it was. */
const LONGEST_FRAME_MS = 250;

export class Player extends EventTarget {
  /** The turn, with a fraction while playing. */
  time = 1;
  playing = false;
  speed = 1;
  /** The robot in the inspector. */
  selected = 0;
  layers = { scans: true, trails: true, labels: true };
  /** The robots whose painting and whose debug properties are shown. */
  shown = { paint: new Set([0]), debug: new Set([0]) };
  /** @type {{index: number} | undefined} The round being unpacked. Only the latest wish counts. */
  #wish;
  #frame = 0;

  /**
   * @param {import("#viewer/battle.js").Battle} battle
   * @param {import("#viewer/round.js").Round} round
   */
  constructor(battle, round) {
    super();
    this.battle = battle;
    this.round = round;
  }

  get turn() {
    return Math.floor(this.time);
  }

  get #atEndOfBattle() {
    return this.time >= this.round.turns && this.round.index === this.battle.rounds.length - 1;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, 1), this.round.turns);
    this.changed();
  }

  /**
   * @param {number} index
   * @param {number} [turn]
   */
  async open(index, turn = 1) {
    if (!this.battle.rounds[index]) return;
    const wish = (this.#wish = { index });
    try {
      const round = index === this.round.index ? this.round : await readRound(this.battle, index);
      if (this.#wish !== wish) return;
      this.round = round;
      this.seek(turn);
    } catch (error) {
      this.pause();
      reportError(error);
    } finally {
      if (this.#wish === wish) this.#wish = undefined;
    }
  }

  /** @param {number} rounds */
  skip(rounds) {
    this.open((this.#wish ?? this.round).index + rounds);
  }

  /** @param {number} turns */
  step(turns) {
    this.pause();
    this.seek(this.turn + turns);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
    this.changed();
  }

  /** @param {number} robot */
  select(robot) {
    if (this.battle.robots[robot]) this.selected = robot;
    this.changed();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.seek(this.turn);
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.#atEndOfBattle) this.open(0);
    this.playing = true;
    this.#awaitFrame(performance.now());
    this.changed();
  }

  /** @param {number} before */
  #awaitFrame(before) {
    this.#frame = requestAnimationFrame((now) => {
      this.#awaitFrame(now);
      if (this.#wish) return;
      const seconds = Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS) / 1000;
      if (this.#atEndOfBattle) this.pause();
      else if (this.time >= this.round.turns) this.skip(1);
      else this.seek(this.time + seconds * TURNS_A_SECOND * this.speed);
    });
  }
}
