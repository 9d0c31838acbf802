in vec2 uv;
in float bands;
flat in vec3 dark;
flat in vec3 eachBand;
flat in vec3 haze;
flat in float holeSquared;
flat in float snowLine;
out vec4 colour;

void main() {
    vec4 paint = textureLod(albedo, uv, 0.0);
#ifndef SOLID
    // The peephole's rim is a chequerboard, the pixel artist's half transparency.
    vec2 away = gl_FragCoord.xy - frame.peephole.xy;
    float chequer = fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5);
    if (paint.a < 0.5 || dot(away, away) < holeSquared * (1.0 + chequer * 1.6)) discard;
#endif
#ifdef GHOST
    if (chequer > 0.25 || dot(away, away) > 9.0 * frame.peephole.w * frame.peephole.w) discard;
#endif
#ifdef FLAME
    colour = vec4(paint.rgb, 1.0);
    return;
#endif

    // Light leaves turn to the sun before dark ones, so a band's edge follows the drawing.
    float band = clamp(floor(bands + paint.g * 2.0), 0.0, BANDS * 1.1);
#ifdef SNOWY
    // From a half to one, the atlas's alpha is the order in which snow settles.
    if (paint.a < snowLine) paint.rgb = SNOW * (0.78 + paint.g * 0.45);
#endif
    colour = vec4(paint.rgb * (dark + eachBand * band) + haze, 1.0);
}
