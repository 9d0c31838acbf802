// Wind, cloud, mist, snow and water. The first three are worked out for a vertex, which is far
// cheaper without a GPU.

// Whole waves in the 128 m by which the origin moves, so that no pattern ever jumps.
const float WAVE = 6.2831853 / 128.0;
const vec3 FOAM = vec3(0.72, 0.83, 0.86);
const vec3 SNOW = vec3(0.83, 0.87, 0.92);

// From 0 in a lull to 1 in a gust. Fronts roll across the land, bent so that none is a line.
float gust(vec2 place) {
    float bend = sin(dot(place, vec2(-4.0, 7.0) * WAVE) + frame.windStep * 0.04);
    return smoothstep(-0.2, 0.9, sin(dot(place, vec2(5.0, 3.0) * WAVE) - frame.windStep * 0.2 + bend));
}

// In whole texels, for a thing that sways by `reach` in the usual wind.
float sway(float gusting, float reach, float phase) {
    float flutter = sin(frame.windStep * 0.55 + phase);
    return floor(reach * frame.wind * (gusting * 3.0 + flutter * (0.6 + gusting)) + 0.5);
}

// From about -1 to 1, in drifting patches: x for cloud and y for mist.
vec2 patches(vec2 place) {
    vec4 waves = sin((place.x * vec4(2.0, -3.0, 7.0, -11.0) + place.y * vec4(3.0, 4.0, -6.0, -9.0)) * WAVE + frame.drift);
    return vec2(dot(waves, vec4(0.45, 0.35, 0.2, 0.12)), dot(waves, vec4(-0.2, 0.3, -0.4, 0.25)));
}

// Above 1 in the sun, and below 0 under a cloud.
float clearSky(vec2 patchy) {
    return (patchy.x + 1.3 - frame.cloud * 2.6) * 7.0 + 0.5;
}

// How much of the sun comes through.
float throughCloud(float clear) {
    return 0.56 + 0.22 * clamp(floor(clear * 2.0), 0.0, 2.0);
}

// Mist lies low, thickens with distance, and is thin around the player.
float mistAt(vec3 point, vec2 patchy) {
    vec3 away = point - frame.focus;
    float low = clamp(1.0 - away.y / 9.0, 0.25, 1.1);
    float far = smoothstep(2.0, 15.0, length(away.xz));
    return min(frame.mist * low * (0.12 + 0.88 * far) * (0.62 + 0.45 * patchy.y), 0.85);
}

// Thin snow is slush that the ground shows through, and deep snow lies in drifts. `late` is the
// order in which it settles, from 0 to 1.
vec3 snowedOn(vec3 paint, float late) {
    float depth = draw.snow * 1.04 - late;
    vec3 drift = SNOW * (depth < 0.66 ? vec3(0.85, 0.87, 0.9) : vec3(0.93)) + paint.g * 0.2;
    return depth <= 0.0 ? paint : depth < 0.36 ? mix(SNOW * 0.92, paint, 0.17) : drift;
}

// `place` is in chunks. They lie level on the screen at the camera's first turn, and in whole repeats.
float waveletAt(vec2 place) {
    vec2 turned = vec2(place.x - place.y, place.x + place.y) * vec2(3.0, 2.0);
    return textureLod(glow, turned + vec2(floor(frame.windStep / 3.0) / 64.0, 0.0), 0.0).r;
}

// Wavelets glint in turn, and lines of foam come in to the shore, which is `offshore` metres away.
vec3 stirred(vec3 water, float wavelet, float offshore) {
    float glint = step(0.06, wavelet) * step(fract(wavelet + frame.windStep / 16.0), 0.1 + 0.25 * frame.wind);
    float foam = step(fract(offshore * 1.1 + frame.windStep / 20.0), 0.14) * clamp(1.2 - offshore, 0.0, 1.0);
    return mix(water, FOAM, max(glint * 0.26, foam * 0.7));
}
