in vec2 uv;
in vec3 point;
in vec3 normal;
in float facing;
in vec3 landCoord;
in vec2 modelCoord;
out vec4 colour;

void main() {
#ifdef SILHOUETTE
    if (fract((gl_FragCoord.x + gl_FragCoord.y) * 0.5) > 0.25) discard;
    colour = vec4(frame.lit * vec3(0.96, 0.74, 0.38), 1.0);
    return;
#endif
    vec4 paint = texture(albedo, uv);
#ifndef GROUND
    paint *= draw.tint;
    if (paint.a < 0.5) discard;
#endif
    // Both maps store height in the same way, so one depth serves both.
    float sun = facing * unshadowed(landShadow, landCoord) * unshadowed(modelShadow, vec3(modelCoord, landCoord.z));
    colour = vec4(paint.rgb * light(sun, lampLight(point, normal)), 1.0);
#ifndef GROUND
    colour.rgb = max(colour.rgb, texture(glow, uv).rgb * draw.glow);
    colour.rgb += draw.highlight * (paint.rgb * 0.3 + vec3(0.10, 0.08, 0.02));
#endif
}
