// A robot's debug painting.

import { css } from "#viewer/colors.js";

/**
 * @param {CanvasRenderingContext2D} pen in the field's units, with y upwards
 * @param {import("#viewer/round.js").Operation[]} operations
 * @param {number} hairline the width of one pixel
 */
export function drawPainting(pen, operations, hairline) {
  pen.save();
  pen.fillStyle = pen.strokeStyle = "#fff";
  pen.lineWidth = Math.max(1, hairline);
  pen.font = "10px sans-serif";
  for (const operation of operations) {
    try {
      perform(pen, operation, hairline);
    } catch {
      // A recording may hold any JSON here. The rest of the painting is still worth showing.
    }
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("#viewer/round.js").Operation} operation
 * @param {number} hairline
 */
function perform(pen, operation, hairline) {
  switch (operation[0]) {
    case "color":
      pen.fillStyle = pen.strokeStyle = css(operation[1]);
      break;
    case "stroke":
      pen.lineWidth = Math.max(operation[1], hairline);
      pen.setLineDash(operation[2] ?? []);
      break;
    case "font":
      pen.font = `${operation[1]}px sans-serif`;
      break;
    case "draw":
      pen.stroke(new Path2D(operation[1]));
      break;
    case "fill":
      pen.fill(new Path2D(operation[1]), operation[2] ?? "nonzero");
      break;
    case "text":
      pen.scale(1, -1);
      try {
        pen.fillText(operation[1], operation[2], -operation[3]);
      } finally {
        pen.scale(1, -1);
      }
      break;
  }
}
