import { NOISE } from '../../drawing/materials/shared-shader.js';
import { OPTICS } from './optics.js';
import { LOOSE_OWNER, PROXY_VARYINGS } from './proxy.js';
import { SURROUNDINGS } from './surroundings.js';

/**
 * Liquid that is in no vessel. Its far side is not known, so a stream or a drop is taken to be as
 * round behind as it is in front, and a pool or a film to lie on whatever is drawn under it.
 */
export const LOOSE_FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
${PROXY_VARYINGS}
uniform float metersPerUnit;
uniform bool isStream, showsFilms;
uniform highp sampler2D startMap;
uniform vec2 poolThickness;  // From the first of these to the second, in metres, it becomes a pool.
${NOISE}
${OPTICS}
${SURROUNDINGS}

// Only the nearest film is drawn. It stands for those that light meets inside and behind the solid.
const float FILM_CROSSINGS = 3.5;

void main() {
  #include <logdepthbuf_fragment>
  vec3 point = vViewPoint * metersPerUnit;
  vec3 direction = isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(point);
  vec3 surface = normalize(vViewNormal);
  vec3 normal = facingRay(surface, direction);
  float index = vTraits.z, thickness = max(vTraits.w, 0.0);
  float spread = 0.01 + min(length(fwidth(surface)), 0.35);
  vec3 color = exp(-vTint.rgb * vTint.a);
  float mirrored = reflectance(-dot(normal, direction), 1.0 / index);
  vec3 inside = refract(direction, normal, 1.0 / index);
  float cosine = -dot(inside, normal);

  // Through a round body, light leaves at the angle at which it came in. A stream is round only
  // across its axis, which is the way in which its normal does not turn.
  vec3 turnX = dFdx(surface), turnY = dFdy(surface);
  vec3 turn = turnX * length(turnX) + turnY * length(turnY) * (dot(turnX, turnY) < 0.0 ? -1.0 : 1.0);
  vec3 axis = isStream ? normalize(cross(normal, normalize(turn + 1e-12))) : vec3(0.0);
  vec3 across = inside - axis * dot(axis, inside);
  float path = thickness * cosine / dot(across, across);
  vec3 farNormal = reflect(normal, normalize(across));
  vec3 farPoint = point + inside * path;
  vec4 beyond = look(farPoint, refract(inside, -farNormal, index), 0.0) * (1.0 - mirrored);
  // What the far side reflects crosses once more, and makes the second glint of a stream.
  vec3 back = reflect(inside, farNormal);
  vec3 lastNormal = reflect(farNormal, normalize(back - axis * dot(axis, back)));
  vec4 echo = mirrored * glance(farPoint, refract(back, -lastNormal, index), spread);

  float pool = smoothstep(poolThickness.x, poolThickness.y, thickness);
  if (pool > 0.0) {
    // The bed is found on the screen, no deeper than the liquid is thick.
    float depth = thickness / cosine;
    vec2 own = 0.5 + 0.5 * vClip.xy / vClip.w;
    float toBed = (point.z - backdropZ(own)) / max(-inside.z, 0.3);
    if (toBed > -0.001) depth = min(depth, toBed + 0.001);
    vec2 place = screenPlace(point + inside * depth);
    if (place != clamp(place, 0.0, 1.0) || backdropZ(place) > point.z + depth) place = own;
    // A wet bed is darker, since some of its light is reflected back down (Lekner and Dorf 1988).
    vec4 bed = asSight(textureLod(backdropMap, place, 0.0));
    bed.rgb *= 0.6 / (1.0 - 0.4 * min(bed.rgb / (ambientLight + 0.3), 1.0));
    beyond = mix(beyond, bed, pool);
    echo *= 1.0 - pool;
    // Its light came down through the liquid too.
    path = mix(path, 2.0 * max(depth, 0.0), pool);
  }

  if (vFilm > 0.5) {
    if (!showsFilms) discard;
    // Its two sides are nearly parallel, so it only shifts what is behind it.
    path = FILM_CROSSINGS * thickness / cosine;
    vec2 place = screenPlace(point + (inside - direction) * (0.002 + path));
    beyond = asSight(textureLod(backdropMap, place, 0.0));
    echo = vec4(0.0);
    // The solid under it has been given a reflection already, and most of this is that one.
    mirrored *= 0.3;
  } else if (texelFetch(startMap, ivec2(gl_FragCoord.xy), 0).a != ${LOOSE_OWNER}.0) {
    discard;
  }
  vec3 passed = exp(-vTint.rgb * path);
  float cloud = 1.0 - exp(-vTraits.x * path);
  float entered = (1.0 - mirrored) * (1.0 - vTraits.y);
  vec3 through = entered * (1.0 - cloud) * passed;
  vec3 shine = mix(vec3(mirrored), color, vTraits.y);
  vec4 reflection = glance(point + 0.001 * normal, reflect(direction, normal), spread);
  vec3 light = through * (beyond.rgb + passed * echo.rgb) + shine * reflection.rgb;
  // Foam, which has nearly the index of air, is lit from above right through.
  float foam = 1.0 - smoothstep(1.15, 1.3, index);
  if (foam * cloud > 0.0) {
    vec3 place = point * mat3(viewMatrix) + cameraPosition * metersPerUnit;
    vec3 bubbles = lumps(place * 800.0);
    color *= 1.0 + foam * (0.2 - 0.3 * smoothstep(0.3, 0.7, bubbles.x));
    normal = normalize(normal + foam * (0.6 * viewMatrix[1].xyz + 0.3 * lumps(place * 170.0) + 0.15 * bubbles));
  }
  light += entered * cloud * color * whiteSurface(normal, 0.6);
  gl_FragColor = asPixel(light, through * (beyond.a + passed * echo.a) + shine * reflection.a);
}
`;
