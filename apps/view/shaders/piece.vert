// Every mesh on the stage is in one buffer. A vertex names its mesh's slot, which is a cell of the table of pieces.
// That cell says where the rows of the mesh's pieces start, one for each instance, and where its look's paints do.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in uint a_slot;
layout(location = 5) in uint a_paint;
layout(location = 6) in uvec4 a_joints;
layout(location = 7) in vec4 a_weights;

uniform samplerBuffer u_pieces;
uniform samplerBuffer u_paints;

centroid out vec3 v_at;
centroid out vec3 v_normal;
centroid out vec3 v_rest;  // In metres, with the grain along x.
out vec3 v_rest_normal;
centroid out vec4 v_color;
centroid out vec2 v_uv;
flat out vec4 v_surface;  // Metallic, roughness, alpha cutoff and finish.
flat out vec4 v_layers;   // Of colour, normals and roughness, or negative; and how they wrap.
flat out vec4 v_glow;     // Emitted light, and how much sky it sees.
flat out vec4 v_tint;

// The pose's matrices start at that cell, or there is no pose if it is 0. They act about the model's origin.
mat4 skinning(int first_cell, vec3 mesh_origin) {
    float total = dot(a_weights, vec4(1.0));
    if (first_cell == 0 || total <= 0.0) return mat4(1.0);
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; ++i) {
        int cell = first_cell + (a_weights[i] > 0.0 ? 3 * int(a_joints[i]) : 0);
        rows += a_weights[i] / total *
                mat3x4(texelFetch(u_pieces, cell), texelFetch(u_pieces, cell + 1), texelFetch(u_pieces, cell + 2));
    }
    mat4 skin = mat4(transpose(rows));
    skin[3].xyz += mat3(skin) * mesh_origin - mesh_origin;
    return skin;
}

void main() {
    ivec2 firsts = ivec2(texelFetch(u_pieces, int(a_slot)).xy);
    int piece = firsts.x + 9 * gl_InstanceID;
    mat4 transform = mat4(texelFetch(u_pieces, piece), texelFetch(u_pieces, piece + 1), texelFetch(u_pieces, piece + 2),
                          texelFetch(u_pieces, piece + 3));
    mat3x4 to_grain =
        mat3x4(texelFetch(u_pieces, piece + 4), texelFetch(u_pieces, piece + 5), texelFetch(u_pieces, piece + 6));
    v_tint = texelFetch(u_pieces, piece + 7);
    vec4 posing = texelFetch(u_pieces, piece + 8);
    transform *= skinning(int(posing.w), posing.xyz);

    int paint = 4 * (firsts.y + int(a_paint));
    v_color = a_color * texelFetch(u_paints, paint);
    v_surface = texelFetch(u_paints, paint + 1);
    v_layers = texelFetch(u_paints, paint + 2);
    v_glow = texelFetch(u_paints, paint + 3);

    v_at = (transform * vec4(a_position, 1.0)).xyz;
    v_normal = normalize(mat3(transform) * a_normal);
    v_rest = vec4(a_position, 1.0) * to_grain;
    v_rest_normal = vec4(a_normal, 0.0) * to_grain;
    v_uv = a_uv;
#if defined(FROM_SUN)
    gl_Position = u_sun_projection * vec4(v_at, 1.0);
#elif defined(FROM_BELOW)
    gl_Position = vec4(v_at.xz / floor_reach, 0.0, 1.0);
#elif defined(IN_MIRROR)
    gl_Position = u_projection * vec4(v_at.x, -v_at.y, v_at.z, 1.0);
#else
    gl_Position = u_projection * vec4(v_at, 1.0);
#endif
}
