// Everything that the generator scatters. A card is four vertices at one anchor, spread here to
// face the viewer, which in a shadow map is the sun. A solid's vertices have no spread.
layout(location = 0) in vec3 anchor;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec3 vertexNormal;
// In texels: the corner's offset from the anchor, and how far the wind moves it. Then, for a tuft,
// the snow cover that buries it.
layout(location = 3) in vec4 spread;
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
flat out vec3 haze;
flat out float holeSquared;
flat out float snowLine;

const vec3 STRAW = vec3(0.6, 0.52, 0.4);

// How far a tuft's tip is pushed sideways and down, as shares of its height.
vec2 trodden(vec3 root) {
    vec2 push = vec2(0.0);
    for (int index = 0; index < 4; ++index) {
        vec3 away = root - draw.walkers[index].xyz;
        float near = draw.walkers[index].w * clamp(1.6 - length(away) * 1.3, 0.0, 1.0);
        push += near * vec2(clamp(dot(away, normalize(frame.cardRight)) * 4.0, -0.9, 0.9), -0.45);
    }
    return max(push, vec2(-1.0, -0.6));
}
#endif

void main() {
    vec3 placed = (draw.world * vec4(anchor, 1.0)).xyz;
    vec2 offset = spread.xy;
    uv = vertexUv;
    vec4 clip = frame.viewProjection * vec4(placed, 1.0);

#ifndef CASTING
    bool isTuft = spread.w > 0.0;
    float gusting = gust(placed.xz) * sign(spread.z);
    offset.x += sway(gusting, spread.z, book.z);
    if (isTuft && spread.z > 0.0) offset += floor(trodden(placed) * spread.y + 0.5);
    if (isTuft && spread.w < frame.snow) offset = vec2(0.0);
    uv.x += floor(mod(frame.windStep + book.z, book.x)) * book.y;
    if (frame.pixels.x > 0.0 && spread.xy != vec2(0.0)) {
        clip.xy = floor((clip.xy * 0.5 + 0.5) * frame.pixels + 0.5) / frame.pixels * 2.0 - 1.0;
    }

    vec3 at = (draw.world * vec4(probe.xyz, 1.0)).xyz;
    vec3 landCoord = shadowCoord(frame.landMatrix, at);
    // A plant's own crown lies below this height, so it never shadows itself.
    landCoord.z = shadowCoord(frame.landMatrix, vec3(0.0, probe.w, 0.0)).z;
    float sun = unshadowed(landShadow, landCoord) * unshadowed(modelShadow, shadowCoord(frame.modelMatrix, at));
    vec2 patchy = patches(at.xz);
    sun = mix(vertexTint.a * 0.3, 1.0, sun) * throughCloud(clearSky(patchy));
    float mist = mistAt(at, patchy);
    vec3 lamps = lampLight(at, vertexNormal, 0.6, 0.0);
    // Grass that stands out of the snow is dry.
    vec3 own = isTuft && book.x > 1.0 ? mix(vertexTint.rgb, STRAW, frame.snow) : vertexTint.rgb;
    vec3 tint = warmed(own, lamps) * (2.0 + draw.highlight) * (1.0 - mist);
    bands = sunFacing(normalize(vertexNormal + normalize(frame.cardRight) * book.w)) * BANDS - 0.6;
    dark = tint * light(0.0, lamps);
    eachBand = (tint * light(sun, lamps) - dark) / BANDS;
    haze = frame.haze * mist;
    holeSquared = vertexTint.a * step(clip.z, frame.peephole.z) * frame.peephole.w * frame.peephole.w;
    float holds = spread.xy == vec2(0.0) ? clamp(vertexNormal.y * 1.6 - 0.4, 0.0, 0.9) : 0.42;
    snowLine = isTuft ? 0.0 : 0.5 + 0.5 * frame.snow * holds;
#endif

    gl_Position = clip + frame.viewProjection * vec4(frame.cardRight * offset.x + frame.cardUp * offset.y, 0.0);
}
