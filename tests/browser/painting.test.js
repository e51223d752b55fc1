// Painting that no robot's Graphics2D gives, but a recording may hold.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawPainting } from "#viewer/painting.js";

test("malformed operations are skipped, and the pen is left as it was", () => {
  const state = { saved: 0, up: 1, texts: [] };
  const pen = {
    save: () => state.saved++,
    restore: () => state.saved--,
    scale: (_, y) => (state.up *= y),
    fillText: (text) => state.texts.push([`${text}`, state.up]),
  };
  drawPainting(pen, [null, 7, ["text", { toString: 0 }, 1, 2], ["text", "kept", 1, 2]], 1);
  assert.deepEqual(state, { saved: 0, up: 1, texts: [["kept", -1]] });
});
