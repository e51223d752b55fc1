// Scans, bullets and explosions, in the field's units. Each is a function of the time alone, so
// that a turn looks the same however it is reached.

import { css } from "#viewer/colors.js";

const RADAR_RANGE = 1200;
export const IMPACT_TURNS = 16;
export const DEATH_TURNS = 50;
const FIRE = 0xffff9a3c;
const SPARK = 0xffbfe3ff;

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {number} radius
 */
export function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("#viewer/round.js").Pose} pose
 * @param {number} color
 * @param {number} strength
 */
export function drawScan(pen, { x, y, radar, sweep }, color, strength) {
  const end = Math.PI / 2 - radar;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, RADAR_RANGE, end, end + sweep, sweep < 0);
  pen.fillStyle = css(color, 0.1 * strength, 0.35);
  pen.fill();
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x + RADAR_RANGE * Math.sin(radar), y + RADAR_RANGE * Math.cos(radar));
  pen.strokeStyle = css(color, 0.35 * strength, 0.45);
  pen.lineWidth = 1;
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point & {age: number, heading: number, power: number, color: number}} bullet
 * @param {number} smallest the least radius that is still seen
 */
export function drawBullet(pen, { x, y, age, heading, power, color }, smallest) {
  const radius = Math.max(smallest, 1.6 + 0.8 * power);
  const tail = Math.min(age, 3) * (20 - 3 * power);
  pen.save();
  pen.translate(x, y);
  pen.rotate(-heading);
  pen.fillStyle = css(color, 0.25, 0.3);
  pen.beginPath();
  pen.moveTo(-radius, 0);
  pen.lineTo(0, -tail);
  pen.lineTo(radius, 0);
  pen.fill();
  circle(pen, { x: 0, y: 0 }, 1.9 * radius);
  pen.fill();
  pen.fillStyle = css(color, 1, 0.3);
  circle(pen, { x: 0, y: 0 }, radius);
  pen.fill();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {number} size its final radius
 * @param {number} progress from 0 to 1
 * @param {boolean} fiery
 */
export function drawBlast(pen, at, size, progress, fiery) {
  const color = fiery ? FIRE : SPARK;
  const left = 1 - progress;
  const radius = size * (1 - 0.7 * left ** 3);
  pen.save();
  pen.globalCompositeOperation = "lighter";
  const glow = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  glow.addColorStop(0, css(color, left ** 2, 0.85));
  glow.addColorStop(0.4, css(color, 0.8 * left ** 2));
  glow.addColorStop(1, css(color, 0));
  pen.fillStyle = glow;
  circle(pen, at, radius);
  pen.fill();
  pen.strokeStyle = css(color, 0.4 * left ** 2, 0.4);
  pen.lineWidth = 1.5;
  pen.stroke();
  pen.beginPath();
  for (let spark = 0; spark < 4 + size / 4; spark++) {
    // The golden angle scatters sparks evenly without a pattern that the eye finds.
    const angle = at.x + 2.39996 * spark;
    const reach = radius * (0.7 + 0.7 * ((spark * 0.37) % 1));
    const [dx, dy] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    pen.moveTo(at.x + dx, at.y + dy);
    pen.lineTo(at.x + dx * (1 - 0.25 * left), at.y + dy * (1 - 0.25 * left));
  }
  pen.strokeStyle = css(color, left, 0.5);
  pen.stroke();
  pen.restore();
}
