// What every shader knows of the frame. It comes first in each of them.
layout(std140) uniform Frame {
    mat4 u_projection;  // From the stage to clip space.
    mat4 u_sun_projection;
    vec4 u_eye;  // w is the height of a pixel one metre away.
    vec4 u_sun;  // Toward it. w is how far its shadows reach.
};

const float pi = 3.14159265;

// The floor's maps of blood and of shade reach this far from its middle.
const float floor_reach = 6.0;

vec3 to_screen_color(vec3 linear) {
    return pow(max(linear, 0.0), vec3(1.0 / 2.2));
}

vec3 from_screen_color(vec3 encoded) {
    return pow(encoded, vec3(2.2));
}
