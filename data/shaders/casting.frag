in vec2 uv;

void main() {
    if (texture(albedo, uv).a < 0.5) discard;
}
