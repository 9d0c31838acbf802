// A mesh terrain and its sea.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec4 vertexNormal;
// Red, green and blue, and 1 for the open sea beyond the terrain.
layout(location = 4) in vec4 vertexWeights;

// In the lightmap.
out vec2 uv;
#ifndef CASTING
// In the level's coordinates, which do not follow the player.
out vec3 bed;
out vec3 normal;
out vec3 weights;
#if LAMPS > 0 || defined(CUT)
out vec3 point;
#endif
#ifdef LIT
out vec3 landCoord;
out vec2 modelCoord;
// How much it faces the sun, how clear the sky is, and how thick the mist.
out vec3 air;
#endif
#ifdef SEA
out vec2 afloat;
#endif
#endif

void main() {
    vec3 placed = (draw.world * vec4(vertexPosition, 1.0)).xyz;
    uv = vertexUv;
#ifndef CASTING
    bed = placed + terrain.shift;
    normal = placedNormal(draw.world, vertexNormal.xyz * 2.0 - 1.0);
    weights = vertexWeights.rgb;
    vec3 facing = normal;
#ifdef SEA
    // The sea has no mesh of its own. Its bed slides up the line of sight to the surface, where it
    // covers the same pixels at the depth of the water. The open sea stays just under the rest.
    vec3 toEye = terrain.eye.xyz - placed * terrain.eye.w;
    float depth = max(terrain.sea - 0.1 * vertexWeights.a - placed.y, 0.0);
    placed += toEye * depth / max(toEye.y, depth * terrain.eye.w * 1.01 + 0.001);
    afloat = placed.xz / 16.0;
    facing = normalize(mix(normal, vec3(0.0, 1.0, 0.0), min(depth * 2.0, 1.0)));
#endif
#if LAMPS > 0 || defined(CUT)
    point = placed;
#endif
#ifdef LIT
    vec2 patchy = patches(placed.xz);
    // Only faces that are turned from the sun cast, so those must be dark without the map's help.
    float towards = clamp(dot(facing, frame.toSun) * 6.0, 0.0, 1.0);
    air = vec3(sunFacing(facing) * towards, clearSky(patchy), mistAt(placed, patchy));
    vec3 lifted = placed + facing * 0.06;
    landCoord = shadowCoord(frame.landMatrix, lifted);
    modelCoord = shadowCoord(frame.modelMatrix, lifted).xy;
#endif
#endif
    gl_Position = frame.viewProjection * vec4(placed, 1.0);
}
