/** What condenses on a cold vessel. Needs `NOISE`, `FADE_OUT` and `CAVITY_HEAD`. */
export const DEW_HEAD = /* glsl */ `
uniform float liquidDew;  // kg/m².

struct Dew {
  float mist;  // How far droplets too fine to see have clouded the wall, from 0 to 1.
  vec3 bumps;  // Of those that can be seen, to be added to the normal.
};

// The slope of a bead in a lattice whose cells are a unit wide, and then 1 within that bead.
vec4 beadAt(vec3 place, float size) {
  vec3 chance = hash3(floor(place));
  float radius = size * 0.45 * smoothstep(0.35, 1.0, chance.x);
  vec3 arm = (fract(place) - mix(vec3(radius), vec3(1.0 - radius), chance.yzx)) / max(radius, 1e-4);
  return vec4(arm, 1.0) * fadeOut(0.85, 1.0, length(arm));
}

// The wall is cold as far up as the drink is. \`under\` is how far below that a point is.
Dew dewAt(vec3 point, float under) {
  vec3 patches = lumps(point * 70.0);
  float dew = liquidDew * smoothstep(-0.004, 0.003, under + 0.002 * patches.x) * (1.0 + 0.4 * patches.y);
  // Droplets grow as they join, and each bead clears the mist from under it.
  vec4 fine = beadAt(ASKEW * point * 560.0, smoothstep(0.0, 0.001, dew));
  vec4 coarse = beadAt(ASKEW * point * 260.0 + 7.0, smoothstep(0.0005, 0.006, dew));
  return Dew(
    (1.0 - exp(-dew / 4e-4)) * (1.0 - max(fine.w, coarse.w)),
    0.75 * (coarse.xyz + (1.0 - coarse.w) * fine.xyz) * ASKEW);
}
`;
