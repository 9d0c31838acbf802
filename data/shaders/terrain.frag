in vec2 uv;
in vec3 bed;
in vec3 normal;
in vec3 weights;
#if LAMPS > 0 || defined(CUT)
in vec3 point;
#endif
#ifdef LIT
in vec3 landCoord;
in vec2 modelCoord;
in vec3 air;
#endif
#ifdef SEA
in vec2 afloat;
#endif
out vec4 colour;

const vec3 SHALLOWS = vec3(0.33, 0.55, 0.65);
const vec3 DEEPS = vec3(0.16, 0.31, 0.44);
// The depth in metres from which the bed no longer shows.
const float CLEAR = 3.2;

// `game/src/scenery/turf.rs` gives grass the same colour.
vec3 blended() {
    // Along the axis that the face is most square to, so that no slope stretches a texture.
    vec3 face = abs(cross(dFdx(bed), dFdy(bed)));
    vec2 place = face.y * 1.05 >= max(face.x, face.z) ? bed.xz : vec2(face.x > face.z ? bed.z : bed.x, -bed.y);
    vec3 r = textureLod(albedo, place * terrain.layouts[0].xy + terrain.layouts[0].zw, 0.0).rgb;
    vec3 g = textureLod(green, place * terrain.layouts[1].xy + terrain.layouts[1].zw, 0.0).rgb;
    vec3 b = textureLod(blue, place * terrain.layouts[2].xy + terrain.layouts[2].zw, 0.0).rgb;
    // A sharp edge follows the shapes that are drawn in the textures.
    vec3 heights = weights * (1.0 + terrain.sharpness * (fract(vec3(r.g, g.g, b.g) * 14.0) - 0.5));
    vec3 shares = max(heights - max(heights.r, max(heights.g, heights.b)) * terrain.sharpness * 0.98, 0.0);
    return (r * shares.r + g * shares.g + b * shares.b) / (shares.r + shares.g + shares.b);
}

void main() {
#ifdef MASK
    colour = vec4(weights * (0.72 + 0.2 * normal.y + 0.08 * normal.x), 1.0);
#else
    vec3 paint = blended();
    vec4 baked = textureLod(lightmap, uv, 0.0);
    float grain = fract(paint.g * 14.0) - 0.5;
#if defined(SNOWY) && defined(LIT)
    // It lies late on slopes, and never under rock.
    float late = 0.36 + grain * 0.25 + 0.3 * weights.r + 3.0 * max(0.88 - normal.y, 0.0) + shelter(baked.a);
    paint = snowedOn(paint, late);
#endif
    // The sky is brightest overhead, which keeps a cliff's shape in the shade.
    float form = 0.9 + 0.1 * normal.y + 0.07 * (normal.x - normal.z);
    // The least and the most of the sun that it gets.
    vec2 sunned = vec2(0.0, 1.0);
#ifdef SEA
    float depth = terrain.sea - bed.y;
    if (depth > 0.0) {
        float wavelet = waveletAt(afloat);
        // In steps, each with an edge as ragged as the bed.
        float deep = min(floor(sqrt(depth / CLEAR) * 7.0 + grain * 0.5 + 0.5) / 7.0, 1.0);
        vec3 water = mix(mix(paint * 0.86, SHALLOWS, min(0.3 + deep * 1.1, 1.0)), DEEPS, deep * deep);
        float offshore = depth * clamp(normal.y / (length(normal.xz) + 0.001), 1.0, 7.0);
        paint = offshore < 0.16 + grain * 0.14 ? FOAM : stirred(water, wavelet, offshore);
        // A shadow is faint on deep water. Inside rock, where a cutaway shows it, there is no map.
        sunned = vec2(0.4 * deep, 1.0) * max(1.0 - shelter(baked.a), deep * deep);
        form = mix(form, 1.0, deep);
        baked = mix(baked, vec4(0.0, 0.0, 0.0, 1.0), deep * deep);
    } else if (depth > grain * 0.06 - 0.16) {
        paint *= vec3(0.78, 0.81, 0.85);
    }
#endif
    vec3 still = baked.rgb * 2.0 * terrain.gains.z;

#ifdef UNLIT
    colour = vec4(paint * (baked.a + still), 1.0);
#else
    vec3 lamps = still;
#if LAMPS > 0
    lamps += lampLight(point, normal, 0.6, grain);
#endif
    lamps *= mix(terrain.gains.x, terrain.gains.y, shelter(baked.a));
    // The land's shadows are kept for 48 m around the focus, and repeat beyond that.
    vec2 away = abs(landCoord.xy - terrain.shadowMiddle);
    float sun = max(unshadowed(landShadow, landCoord), step(0.375, max(away.x, away.y)));
    sun *= air.x * unshadowed(modelShadow, vec3(modelCoord, landCoord.z));
    sun *= throughCloud(air.y + (paint.g - 0.5) * 3.0);
#ifndef SHADOWED
    sun *= 1.0 - shelter(baked.a);
#endif
    vec3 lit = mix(frame.shade, frame.lit, mix(sunned.x, sunned.y, sun)) * form;
    lit += levelled(lamps) - shutOut(baked.a);
    colour = vec4(mix(warmed(paint, lamps) * lit, frame.haze, air.z * baked.a), 1.0);
#endif

#ifdef CUT
    // As in `game/src/render/terrain/cutaway.rs`. The rim is dark, like rock that is seen in section.
    vec3 way = point - terrain.hole.xyz;
    float outside = length(cross(way, terrain.eye.xyz)) / length(terrain.eye.xyz) - terrain.hole.w + grain * 0.3;
    if (way.y > 0.0 && dot(way, terrain.eye.xyz) > 0.0) {
        if (outside < 0.0) discard;
        colour.rgb *= min(0.4 + 0.3 * floor(outside * 3.5), 1.0);
    }
#endif
#endif
#ifdef BRUSH
    float reach = distance(bed, terrain.brush);
    vec2 onRing = step(abs(reach - terrain.rings), vec2(1.0, 0.5) * fwidth(reach));
    colour.rgb = mix(colour.rgb, vec3(1.0) - step(0.6, dot(colour.rgb, vec3(0.3, 0.6, 0.1))), max(onRing.x, onRing.y));
#endif
}
