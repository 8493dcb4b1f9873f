#version 450
layout(binding = 0) buffer Data { uint x, before, after, spare; };
void main() {
    uint unwritten[2];
    if (x == 3u) {
        before = 1u;
        if (unwritten[x & 1u] == 77u)
            spare = 1u;
        after = 2u;
    }
}
