// A robot's artwork, in the field's units, around the origin and facing up the y axis.

import { css } from "#viewer/colors.js";

const INK = "#070b12";
const HULL = new Path2D("M-12-16H12L13-12V11L8 18H-8L-13 11V-12Z");
const GLACIS = new Path2D("M-11 11H11L7 16.5H-7Z");
const VENTS = new Path2D("M-7-13.5H7M-7-11.5H7");
const BARREL = new Path2D("M-2 5V23H-3.2V28H3.2V23H2V5Z");
const TURRET = new Path2D("M-5-9H5L8.5-4V4L4.5 9H-4.5L-8.5 4V-4Z");
const DISH = new Path2D("M-9 5Q0-8 9 5Q0 0-9 5Z");
const CHEVRON = new Path2D("M-6 11.5L0 16L6 11.5");

/**
 * A light edge keeps a black robot visible on the dark floor.
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} shape
 * @param {number} color
 */
function plate(pen, shape, color) {
  pen.strokeStyle = INK;
  pen.lineWidth = 2.2;
  pen.stroke(shape);
  pen.fillStyle = css(color, 1);
  pen.fill(shape);
  pen.strokeStyle = css(color, 1, 0.45);
  pen.lineWidth = 0.8;
  pen.stroke(shape);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} rolled how far the treads have moved
 */
function drawTreads(pen, rolled) {
  const first = -17 + (((rolled % 4) + 4) % 4);
  for (const left of [-18, 11]) {
    pen.fillStyle = "#566174";
    pen.beginPath();
    pen.roundRect(left, -18, 7, 36, 2.5);
    pen.fill();
    pen.fillStyle = "#1b222e";
    for (let y = first; y < 16; y += 4) pen.fillRect(left + 0.6, y, 5.8, 1.6);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("#viewer/round.js").Pose} pose
 * @param {import("#viewer/round.js").Livery} livery
 * @param {import("#viewer/battle.js").Entrant} entrant
 */
export function drawTank(pen, pose, livery, entrant) {
  pen.save();
  pen.lineJoin = "round";
  pen.translate(pose.x, pose.y);
  pen.rotate(-pose.heading);
  drawTreads(pen, -(pose.x * Math.sin(pose.heading) + pose.y * Math.cos(pose.heading)) / 5);
  plate(pen, HULL, livery.body);
  pen.fillStyle = "#ffffff38";
  pen.fill(GLACIS);
  pen.strokeStyle = "#00000070";
  pen.stroke(VENTS);
  if (entrant.leader) {
    pen.strokeStyle = "#ffd75e";
    pen.lineWidth = 2;
    pen.stroke(CHEVRON);
  }
  pen.rotate(pose.heading - pose.gun);
  plate(pen, BARREL, livery.gun);
  plate(pen, TURRET, livery.gun);
  if (!entrant.droid) {
    pen.rotate(pose.gun - pose.radar);
    plate(pen, DISH, livery.radar);
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("#viewer/round.js").Pose} pose
 */
export function drawWreck(pen, pose) {
  pen.save();
  pen.translate(pose.x, pose.y);
  pen.rotate(-pose.heading);
  pen.fillStyle = "#00000050";
  pen.fill(HULL);
  pen.strokeStyle = "#ffffff26";
  pen.stroke(HULL);
  pen.rotate(pose.heading - pose.gun);
  pen.stroke(TURRET);
  pen.stroke(BARREL);
  pen.restore();
}
