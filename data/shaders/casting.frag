in vec2 uv;

void main() {
#ifndef CABIN
    if (texture(albedo, uv).a < 0.5) discard;
#endif
}
