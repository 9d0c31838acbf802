// The ground and ordinary models, on the engine's standard vertex layout.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec3 vertexNormal;
#if defined(SKINNED) || defined(SILHOUETTE)
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;
#endif

out vec2 uv;
#ifndef CASTING
out vec3 point;
out vec3 normal;
out float facing;
out vec3 landCoord;
out vec2 modelCoord;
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
    gl_Position = frame.viewProjection * placed;

#ifndef CASTING
    // The cofactors keep a normal true under a stretched or mirrored transform.
    mat3 m = mat3(world);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    point = placed.xyz;
    normal = normalize(cofactors * vertexNormal * dot(m[0], cofactors[0]));
    facing = sunFacing(normal);
#ifdef GROUND
    vec3 lifted = point;
#else
    vec3 lifted = point + normal * SHADOW_LIFT;
#endif
    landCoord = shadowCoord(frame.landMatrix, lifted);
    modelCoord = shadowCoord(frame.modelMatrix, lifted).xy;
#endif
}
