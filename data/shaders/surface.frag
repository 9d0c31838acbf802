in vec2 uv;
in vec3 point;
in vec3 normal;
in vec3 landCoord;
in vec2 modelCoord;
in vec3 air;
#ifdef CABIN
flat in vec4 image;
flat in vec4 state;
#endif
out vec4 colour;

#ifdef WATER
// Wavelets glint in turn, and lines of foam come in to the shore, which is `offshore` metres away.
vec3 stirred(vec3 water, float offshore) {
    // Level on the screen at the camera's first turn, and in whole repeats across a chunk.
    vec2 turned = vec2(uv.x - uv.y, uv.x + uv.y) * vec2(3.0, 2.0);
    float wavelet = textureLod(glow, turned + vec2(floor(frame.windStep / 3.0) / 64.0, 0.0), 0.0).r;
    float glint = step(0.06, wavelet) * step(fract(wavelet + frame.windStep / 16.0), 0.1 + 0.25 * frame.wind);
    float foam = step(fract(offshore * 1.1 + frame.windStep / 20.0), 0.14) * clamp(1.2 - offshore, 0.0, 1.0);
    return mix(water, vec3(0.72, 0.83, 0.86), max(glint * 0.26, foam * 0.7));
}
#endif

void main() {
#ifdef SILHOUETTE
    if (fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5) > 0.25) discard;
    colour = vec4(frame.lit * vec3(0.96, 0.74, 0.38), 1.0);
    return;
#endif
    float wrap = 0.6;
    float snow = draw.snow;
#ifdef CABIN
    vec2 away = gl_FragCoord.xy - frame.peephole.xy;
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.5, 0.25)) + 0.125);
    float chequer = fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5);
    bool isInFront = gl_FragCoord.z * 2.0 - 1.0 < frame.peephole.z;
    if (dither < state.x || isInFront && dot(away, away) < state.y * state.y * (1.0 + chequer)) discard;
    vec4 paint = textureLod(albedo, image.xy + fract(uv) * image.zw, 0.0);
    // No lamp below a roof lights its top, and snow lies only there.
    wrap *= 1.0 - state.w;
    snow *= state.w;
#else
    vec4 paint = texture(albedo, uv);
#endif

#if defined(GROUND) || defined(WATER)
    // Alpha is the distance from the shore up to a half, and then the order in which snow settles.
    float depth = snow * 1.04 - (paint.a - 0.5) * 2.0;
    // Thin snow is slush that the ground shows through, and deep snow lies in drifts.
    vec3 lying = depth < 0.36 ? mix(SNOW * 0.88, paint.rgb, 0.3) : SNOW * (depth < 0.66 ? vec3(0.76, 0.78, 0.81) + paint.g * 0.36 : vec3(0.84 + paint.g * 0.3));
    if (paint.a > 0.5 && depth > 0.0) paint.rgb = lying;
#ifdef WATER
    if (paint.a < 0.5) paint.rgb = stirred(paint.rgb, paint.a * 3.0);
#endif
#else
    paint *= draw.tint;
    if (paint.a < 0.5) discard;
    if (snow * (normal.y - 0.35) * paint.g * 8.0 > 1.0) paint.rgb = SNOW * (0.62 + min(paint.g, 0.5) * 0.9);
    // The sky is brightest overhead, which keeps a thing's shape in the shade.
    paint.rgb *= 0.9 + 0.1 * normal.y + 0.05 * normal.x;
#endif

    // Both maps store height in the same way, so one depth serves both.
    float sun = air.x * unshadowed(landShadow, landCoord) * unshadowed(modelShadow, vec3(modelCoord, landCoord.z));
    // A cloud's edge is as ragged as the drawing.
    sun *= throughCloud(air.y + (paint.g - 0.5) * 3.0 + (fract(paint.a * 9.0) - 0.5) * 0.7);
    colour = vec4(mix(paint.rgb * light(sun, lampLight(point, normal, wrap)), frame.haze, air.z), 1.0);
#ifdef CABIN
    colour.rgb = mix(colour.rgb, paint.rgb * 1.1, state.z);
#elif !defined(GROUND) && !defined(WATER)
    colour.rgb = max(colour.rgb, texture(glow, uv).rgb * draw.glow);
    colour.rgb += draw.highlight * (paint.rgb * 0.3 + vec3(0.10, 0.08, 0.02));
#endif
}
