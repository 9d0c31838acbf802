in vec2 uv;
in float facing;
flat in vec3 dark;
flat in vec3 bright;
flat in float hole;
out vec4 colour;

void main() {
    vec4 paint = textureLod(albedo, uv, 0.0);
    // The peephole's rim is a chequerboard, the pixel artist's half transparency.
    vec2 away = gl_FragCoord.xy - frame.peephole.xy;
    float chequer = fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5);
    if (paint.a < 0.5 || dot(away, away) < hole * hole * (1.0 + chequer * 1.6)) discard;
#ifdef GHOST
    if (chequer > 0.25 || dot(away, away) > 9.0 * frame.peephole.w * frame.peephole.w) discard;
#endif

    // Light leaves turn to the sun before dark ones, so a band's edge follows the drawing.
    float band = floor(facing * 3.4 + paint.g * 2.0 - 0.6) / 3.4;
    colour = vec4(paint.rgb * mix(dark, bright, clamp(band, 0.0, 1.1)), 1.0);
}
