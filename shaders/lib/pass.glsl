// Where a compute invocation lies in its pass. The dispatch function sets both uniforms: it splits
// a large pass into several dispatches, and rounds each up to whole work groups.

uniform ivec2 pass_origin;
uniform ivec2 pass_size;

ivec2 pass_position ()
{
    return pass_origin + ivec2 (gl_GlobalInvocationID.xy);
}

bool pass_covers (ivec2 position)
{
    return all (lessThan (position, pass_size));
}
