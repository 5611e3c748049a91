#pragma once

/// GLSL 1.20, kept cheap because it often runs on the processor.
namespace sandtable::ide::shaders {

/// Lights each vertex. `depthShift` moves it along the line of sight, by meters and by a share of
/// its distance: that changes what hides it, but not where it shows.
inline constexpr const char* litVertex = R"(#version 120
uniform vec3 sun;
uniform vec3 zenith;
uniform vec3 daylight;
uniform vec2 depthShift;
varying vec4 tint;
varying vec3 place;
varying float depth;
void main() {
    vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
    vec3 light = vec3(0.64, 0.65, 0.69) + 0.02 * dot(normal, zenith)
               + vec3(0.50, 0.46, 0.38) * max(dot(normal, sun), 0.0);
    tint = vec4(gl_Color.rgb * light * daylight, gl_Color.a);
    place = gl_Vertex.xyz;
    vec4 seen = gl_ModelViewMatrix * gl_Vertex;
    depth = -seen.z;
    gl_Position = gl_ProjectionMatrix * seen;
    float shifted = max(depth * (1.0 + depthShift.y) + depthShift.x, 0.5 * depth);
    if (depth > 0.0) {
        gl_Position.z += gl_ProjectionMatrix[3][2] * (depth / shifted - 1.0);
    }
}
)";

inline constexpr const char* plainFragment = R"(#version 120
uniform vec3 haze;
uniform vec2 hazeRange;
uniform float opacity;
varying vec4 tint;
varying float depth;
void main() {
    float far = max(depth - hazeRange.x, 0.0) / hazeRange.y;
    gl_FragColor = vec4(mix(haze, tint.rgb, 1.0 / (1.0 + far + far * far)), tint.a * opacity);
}
)";

/// Mottles the ground, rules it with a grid and contours, and dims what is off the terrain.
inline constexpr const char* groundFragment = R"(#version 120
uniform vec3 haze;
uniform vec2 hazeRange;
uniform vec3 daylight;
uniform sampler2D mottle;
uniform vec2 halfSize;
uniform vec3 linesPerMeter;
uniform vec3 lineStrength;
uniform float plain;
varying vec4 tint;
varying vec3 place;
varying float depth;
void main() {
    float patches = texture2D(mottle, place.xy / 1700.0).r - 0.5;
    float tufts = texture2D(mottle, place.yx / 47.0).r - 0.5;
    vec3 color = tint.rgb * (1.0 + patches * vec3(0.17, 0.09, 0.09) + tufts * 0.08);

    vec3 count = place * linesPerMeter;
    vec3 perPixel = fwidth(count) + 1e-6;
    vec3 gap = abs(fract(count + 0.5) - 0.5) / perPixel;
    vec3 line = clamp(1.1 - gap, 0.0, 1.0) * clamp(1.0 - 7.0 * perPixel, 0.0, 1.0) * lineStrength;
    // Level ground at a contour's height is not one wide line, nor has a plain an edge.
    line.z *= step(1e-5, perPixel.z) * step(plain * 0.5, abs(count.z));
    vec3 ruled = mix(color, daylight, max(line.x, line.y));
    ruled = mix(ruled, vec3(0.36, 0.27, 0.13) * daylight, line.z);

    vec2 inside = step(abs(place.xy), halfSize);
    color = mix(mix(color, vec3(0.42, 0.52, 0.42) * daylight, 0.5), ruled, inside.x * inside.y);
    float far = max(depth - hazeRange.x, 0.0) / hazeRange.y;
    gl_FragColor = vec4(mix(haze, color, 1.0 / (1.0 + far + far * far)), 1.0);
}
)";

/// Shades the hills from the northwest, as maps do. The land lies behind all else.
inline constexpr const char* mapVertex = R"(#version 120
varying vec3 place;
varying float shading;
void main() {
    shading = dot(gl_Normal.xy, vec2(-0.7, 0.7));
    place = gl_Vertex.xyz;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    gl_Position.z = 0.9999 * gl_Position.w;
}
)";

/// Paper with a grid and contours, of which every fifth is heavier.
inline constexpr const char* mapFragment = R"(#version 120
uniform vec3 paper;
uniform vec3 contourInk;
uniform vec2 halfSize;
uniform vec3 linesPerMeter;
uniform vec3 lineStrength;
uniform float plain;
varying vec3 place;
varying float shading;
void main() {
    vec4 count = place.xyzz * linesPerMeter.xyzz * vec4(1.0, 1.0, 1.0, 0.2);
    vec4 perPixel = fwidth(count) + 1e-6;
    vec4 gap = abs(fract(count + 0.5) - 0.5) / perPixel;
    vec4 line = clamp(vec4(1.0, 1.0, 1.0, 1.4) - gap, 0.0, 1.0)
              * clamp(1.0 - 5.0 * perPixel, 0.0, 1.0) * step(0.001, lineStrength.xyzz);
    line.zw *= step(1e-5, perPixel.z) * step(plain * 0.5, abs(count.z));
    vec3 color = paper + shading * (0.09 + 0.08 * paper);
    color = mix(color, contourInk, max(0.38 * line.z, 0.6 * line.w));
    color = mix(color, vec3(0.35, 0.52, 0.66), 0.34 * max(line.x, line.y));
    vec2 inside = step(abs(place.xy), halfSize);
    gl_FragColor = vec4(mix(vec3(paper.g * 0.92 - 0.05), color, inside.x * inside.y), 1.0);
}
)";

/// Covers the view, behind everything.
inline constexpr const char* skyVertex = R"(#version 120
uniform vec3 zenith;
varying float rise;
void main() {
    rise = dot(zenith, vec3(0.0, gl_Vertex.y / gl_ProjectionMatrix[1][1], -1.0));
    gl_Position = vec4(gl_Vertex.xy, 1.0, 1.0);
}
)";

inline constexpr const char* skyFragment = R"(#version 120
uniform vec3 haze;
uniform vec3 sky;
varying float rise;
void main() {
    float up = max(rise, 0.0);
    gl_FragColor = vec4(mix(haze, sky, up / (up + 0.14)), 1.0);
}
)";

} // namespace sandtable::ide::shaders
