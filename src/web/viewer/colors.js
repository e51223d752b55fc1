// Robots choose their own colours, often the same ones, so each contestant also gets an accent.

const ACCENT_HUES = [205, 25, 145, 325, 48, 265, 178, 0, 85, 230];

/**
 * @param {number} contestant
 * @param {number} [lightness] in percent
 */
export function accent(contestant, lightness = 55) {
  const lap = Math.floor(contestant / ACCENT_HUES.length);
  return `hsl(${ACCENT_HUES[contestant % ACCENT_HUES.length] + 13 * lap} 80% ${lightness}%)`;
}

/**
 * A robot's colour for CSS.
 * @param {number} argb
 * @param {number} [alpha] in place of the colour's own
 * @param {number} [whiten] the share of white to mix in
 */
export function css(argb, alpha = (argb >>> 24) / 255, whiten = 0) {
  const channels = [16, 8, 0].map((shift) => (argb >>> shift) & 255);
  return `rgb(${channels.map((value) => value + (255 - value) * whiten).join(" ")} / ${alpha})`;
}
