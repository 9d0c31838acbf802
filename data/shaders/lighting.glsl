// The light that every surface shares. It multiplies sRGB colours directly, and nothing is
// tone-mapped, so a sunlit surface shows the colour that was painted.

// How many steps of light scenery has between shade and sun.
const float BANDS = 3.4;

// The cofactors keep a normal true under a stretched or mirrored transform.
vec3 placedNormal(mat4 world, vec3 normal) {
    mat3 m = mat3(world);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return normalize(cofactors * normal * dot(m[0], cofactors[0]));
}

vec3 shadowCoord(mat4 matrix, vec3 point) {
    return (matrix * vec4(point, 1.0)).xyz * 0.5 + 0.5;
}

// 1 where the sun reaches `coord`, 0 where a caster is above it.
float unshadowed(sampler2D map, vec3 coord) {
#ifdef SHADOWED
    return step(coord.z, textureLod(map, coord.xy, 0.0).r);
#else
    return 1.0;
#endif
}

// Level ground gets the same share at any hour; the sky's colours alone set the brightness.
float sunFacing(vec3 normal) {
    return clamp(0.88 + (dot(normal, frame.toSun) - frame.toSun.y) * 0.9, 0.0, 1.1);
}

// 0 behind a wall. Directions are numbered around a diamond, which needs no arc tangent, as in
// `game/src/render/lamp_shadows.rs`.
float unwalled(float row, vec2 away) {
    float steps = abs(away.x) + abs(away.y) + 1e-4;
    float turn = 0.5 + (away.x / steps + 1.0) * (away.y < 0.0 ? 0.25 : -0.25);
    return step(steps, textureLod(lampShadow, vec2(turn, row), 0.0).r);
}

// `wrap` is how much of it a surface gets that is edge-on to it. `grain` roughens its bands.
vec3 lamp(int index, vec3 point, vec3 normal, float wrap, float grain) {
    vec4 place = draw.lampPlace[index];
    vec4 colour = draw.lampColour[index];
    vec4 axis = draw.lampAxis[index];
    vec3 toLamp = place.xyz - point;
    float squared = dot(toLamp, toLamp) + 1e-4;
    float near = inversesqrt(squared);
    float cone = clamp((dot(toLamp, axis.xyz) * near - axis.w) / (colour.w - axis.w), 0.0, 1.0);
    float facing = clamp(dot(normal, toLamp) * near * 0.6 + wrap, 0.0, 1.0);
    float strength = max(1.0 - squared * near / place.w, 0.0) * cone * facing;
    // In bands, as a pixel artist would paint it.
    float band = floor(strength * 12.0 + 0.5 + grain * min(strength * 12.0, 1.0));
    return colour.rgb * (band / 12.0 * unwalled(draw.lampRow[index], -toLamp.xz));
}

vec3 lampLight(vec3 point, vec3 normal, float wrap, float grain) {
    vec3 sum = vec3(0.0);
#if LAMPS > 0
    for (int index = 0; index < LAMPS; ++index) sum += lamp(index, point, normal, wrap, grain);
#endif
    return sum;
}

// Lamplight on green would be lime, so this turns it amber.
vec3 warmed(vec3 paint, vec3 lamps) {
    float warmth = clamp((min(lamps.r, lamps.g * 2.5) - lamps.b) * 2.5, 0.0, 1.0);
    return vec3(mix(paint.r, max(paint.r, paint.g * 1.06), warmth), paint.gb);
}

// Lamps that overlap level off, and do not burn out to white.
vec3 levelled(vec3 lamps) {
    return lamps / (1.0 + 0.3 * lamps.r);
}

// How far a place with this share of the sky counts as indoors, where lamps show by day.
float shelter(float sky) {
    return clamp(1.5 - 2.5 * sky, 0.0, 1.0);
}

// The light that such a place lacks. The deepest cave is still blue, and never black.
vec3 shutOut(float sky) {
    return frame.shade * vec3(0.62, 0.6, 0.52) * (1.0 - sky);
}

vec3 light(float sun, vec3 lamps) {
    vec3 sky = mix(frame.shade, frame.lit, sun);
#if LAMPS > 0
    sky += levelled(lamps);
#endif
    return sky;
}
