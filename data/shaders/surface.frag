in vec2 uv;
in vec3 point;
in vec3 normal;
in vec3 landCoord;
in vec2 modelCoord;
in vec3 air;
#ifdef CABIN
flat in vec4 image;
flat in vec3 state;
#endif
out vec4 colour;

#if defined(GROUND) || defined(WATER)

// Alpha is the distance from the shore up to a half, and then the order in which snow settles.
vec3 surface(out vec3 lamps) {
    vec4 paint = textureLod(albedo, uv, 0.0);
    lamps = lampLight(point, normal, 0.6, fract(paint.g * 14.0) - 0.5);
#ifdef WATER
    if (paint.a < 0.5) return stirred(paint.rgb, waveletAt(uv), paint.a * 3.0);
#endif
#ifdef SNOWY
    float late = (paint.a - 0.5) * 2.0;
    if (late < draw.snow * 1.04) return snowedOn(paint.rgb, late);
#endif
    return warmed(paint.rgb, lamps);
}

#else

vec3 surface(out vec3 lamps) {
#ifdef CABIN
    if (fract(dot(floor(gl_FragCoord.xy), vec2(0.5, 0.25)) + 0.125) < state.x) discard;
    vec4 paint = textureLod(albedo, image.xy + fract(uv) * image.zw, 0.0);
    // No lamp below a roof lights its top.
    lamps = lampLight(point, normal, 0.6 - 0.6 * state.z, 0.0);
#else
    vec4 paint = texture(albedo, uv) * draw.tint;
    if (paint.a < 0.5) discard;
    lamps = lampLight(point, normal, 0.6, 0.0);
#endif
#ifdef SNOWY
    float lies = draw.snow * (normal.y - 0.35);
#ifdef CABIN
    // Only on the roof, in drifts with bare patches between.
    vec2 waves = sin(uv * vec2(4.4, 9.0) + 1.5 * sin(uv.yx * vec2(6.8, 2.8)));
    float drift = waves.x + 0.6 * waves.y + paint.g * 4.0;
    if (lies * state.z * (drift + 1.0) > 0.5) paint.rgb = SNOW * (0.93 + 0.06 * floor(min(drift, 2.0)) + paint.g * 0.3);
#else
    if (lies * paint.g > 0.2) paint.rgb = SNOW * (0.62 + min(paint.g, 0.5) * 0.9);
#endif
#endif
    // The sky is brightest overhead, which keeps a thing's shape in the shade.
    return paint.rgb * (0.9 + 0.1 * normal.y + 0.05 * normal.x);
}

#endif

void main() {
#ifdef SILHOUETTE
    if (fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5) > 0.25) discard;
    colour = vec4(frame.lit * vec3(0.96, 0.74, 0.38), 1.0);
    return;
#endif
    vec3 lamps;
    vec3 paint = surface(lamps);
    // Both maps store height in the same way, so one depth serves both.
    float sun = air.x * unshadowed(landShadow, landCoord) * unshadowed(modelShadow, vec3(modelCoord, landCoord.z));
    // A cloud's edge is as ragged as the drawing.
    sun *= throughCloud(air.y + (paint.g - 0.5) * 3.0);
    vec3 lit = light(sun, lamps);
#if defined(MODEL) || defined(SKINNED)
    lit -= shutOut(draw.sky);
#endif
    colour = vec4(mix(paint * lit, frame.haze, air.z), 1.0);
#ifdef CABIN
    colour.rgb = mix(colour.rgb, paint * 1.2, state.y);
#elif !defined(GROUND) && !defined(WATER)
    colour.rgb = max(colour.rgb, texture(glow, uv).rgb * draw.glow);
    colour.rgb += draw.highlight * (paint * 0.3 + vec3(0.10, 0.08, 0.02));
#endif
}
