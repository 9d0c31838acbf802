// Everything that the generator scatters. A card is four vertices at one anchor, spread here to
// face the viewer, which in a shadow map is the sun. A solid's vertices have no spread.
layout(location = 0) in vec3 anchor;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec3 vertexNormal;
// In texels: the corner's offset from the anchor, and how far the wind moves it.
layout(location = 3) in vec3 spread;
// The flipbook's frame count, its step in u and its phase; then how far the normal bulges sideways.
layout(location = 4) in vec4 book;
// Where shadows are looked up, and the height above which other scenery shades it.
layout(location = 5) in vec4 probe;
layout(location = 6) in vec4 vertexTint;

out vec2 uv;
#ifndef CASTING
// Whatever can be worked out for a vertex is, since in software each step costs every pixel.
out float bands;
flat out vec3 dark;
flat out vec3 eachBand;
flat out float holeSquared;
#endif

// Whole waves in the 128 m by which the origin moves, so that the wind never jumps.
const vec2 GUST_WAVES = vec2(5.0, 3.0) * 6.2831853 / 128.0;

void main() {
    vec3 placed = (draw.world * vec4(anchor, 1.0)).xyz;
    vec2 offset = spread.xy;
    uv = vertexUv;
    vec4 clip = frame.viewProjection * vec4(placed, 1.0);

#ifndef CASTING
    float gust = sin(frame.windStep * 0.3 - dot(placed.xz, GUST_WAVES) + book.z * 0.1);
    offset.x += floor(gust * spread.z + 0.5);
    uv.x += floor(mod(frame.windStep + book.z, book.x)) * book.y;
    if (frame.pixels.x > 0.0 && spread.xy != vec2(0.0)) {
        clip.xy = floor((clip.xy * 0.5 + 0.5) * frame.pixels + 0.5) / frame.pixels * 2.0 - 1.0;
    }

    vec3 at = (draw.world * vec4(probe.xyz, 1.0)).xyz;
    vec3 landCoord = shadowCoord(frame.landMatrix, at);
    // A plant's own crown lies below this height, so it never shadows itself.
    landCoord.z = shadowCoord(frame.landMatrix, vec3(0.0, probe.w, 0.0)).z;
    float sun = unshadowed(landShadow, landCoord) * unshadowed(modelShadow, shadowCoord(frame.modelMatrix, at));
    vec3 lamps = lampLight(at, vertexNormal);
    vec3 tint = vertexTint.rgb * (2.0 + draw.highlight);
    bands = sunFacing(normalize(vertexNormal + normalize(frame.cardRight) * book.w)) * BANDS - 0.6;
    dark = tint * light(0.0, lamps);
    eachBand = (tint * light(mix(vertexTint.a * 0.3, 1.0, sun), lamps) - dark) / BANDS;
    holeSquared = vertexTint.a * step(clip.z, frame.peephole.z) * frame.peephole.w * frame.peephole.w;
#endif

    gl_Position = clip + frame.viewProjection * vec4(frame.cardRight * offset.x + frame.cardUp * offset.y, 0.0);
}
