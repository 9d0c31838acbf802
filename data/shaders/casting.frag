in vec2 uv;

void main() {
#if !defined(CABIN) && !defined(TERRAIN)
    if (texture(albedo, uv).a < 0.5) discard;
#endif
}
