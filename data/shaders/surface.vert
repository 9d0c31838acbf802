// The ground, cabins and ordinary models.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec3 vertexNormal;
#if defined(SKINNED) || defined(SILHOUETTE)
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;
#endif
#ifdef CABIN
// The corner and the size of the image in the atlas, over which `vertexUv` repeats.
layout(location = 3) in vec4 vertexImage;
// Its index in `draw.cut`, and whether it is a lit pane.
layout(location = 4) in vec2 part;
const int ROOF = 6;
#endif

out vec2 uv;
#ifndef CASTING
out vec3 point;
out vec3 normal;
out vec3 landCoord;
out vec2 modelCoord;
// How much it faces the sun, how clear the sky is, and how thick the mist.
out vec3 air;
#ifdef CABIN
flat out vec4 image;
// How far it has faded, whether it glows, and whether it is a roof.
flat out vec3 state;
#endif
#endif

// Lifts a surface off its own texels in the shadow map.
const float SHADOW_LIFT = 0.09;

void main() {
    mat4 world = draw.world;
#if defined(SKINNED) || defined(SILHOUETTE)
    ivec4 bone = ivec4(boneIndices);
    world = skeleton.bones[bone.x] * boneWeights.x + skeleton.bones[bone.y] * boneWeights.y
          + skeleton.bones[bone.z] * boneWeights.z + skeleton.bones[bone.w] * boneWeights.w;
#endif
    vec4 placed = world * vec4(vertexPosition, 1.0);
    uv = vertexUv * draw.uvScale;
#ifdef SILHOUETTE
    // Towards the camera, so that the player's own front does not count as hiding their back.
    placed.xyz += normalize(cross(frame.cardRight, frame.cardUp)) * 1.3;
#endif

#ifndef CASTING
    point = placed.xyz;
    normal = placedNormal(world, vertexNormal);
    vec2 patchy = patches(point.xz);
    air = vec3(sunFacing(normal), clearSky(patchy), mistAt(point, patchy));
#if defined(GROUND) || defined(WATER)
    vec3 lifted = point;
#else
    vec3 lifted = point + normal * SHADOW_LIFT;
#endif
    landCoord = shadowCoord(frame.landMatrix, lifted);
    modelCoord = shadowCoord(frame.modelMatrix, lifted).xy;

#ifdef MODEL
    if (draw.crown.y > draw.crown.x) {
        // As for scenery, only what is above its top shades it.
        landCoord.z = shadowCoord(frame.landMatrix, vec3(0.0, draw.crown.y + SHADOW_LIFT, 0.0)).z;
        float up = (point.y - draw.crown.x) / (draw.crown.y - draw.crown.x);
        placed.xyz += frame.cardRight * sway(gust(world[3].xz), up, world[3].x * WAVE * 40.0);
    }
#endif
#ifdef CABIN
    int group = int(part.x);
    float gone = max(draw.cut[group], part.y * (1.0 - draw.glow.r));
    image = vertexImage;
    state = vec3(gone, part.y, float(group == ROOF));
    placed.y += state.z * gone * gone * 2.0;
    // A triangle that is one point costs nothing.
    if (gone >= 1.0) placed.xyz = world[3].xyz;
#endif
#endif
    gl_Position = frame.viewProjection * placed;
}
