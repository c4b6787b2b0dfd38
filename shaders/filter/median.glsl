// Medians of four pixels at once, by comparisons alone. Needs strip.glsl.

vec4 median_of_3 (vec4 a, vec4 b, vec4 c)
{
    return max (min (a, b), min (max (a, b), c));
}

// The least and the greatest of a to d cannot be the median.
vec4 median_of_5 (vec4 a, vec4 b, vec4 c, vec4 d, vec4 e)
{
    return median_of_3 (max (min (a, b), min (c, d)), min (max (a, b), max (c, d)), e);
}

vec4 median_of_cross (Row above, Row row, Row below, int x)
{
    return median_of_5 (row_four (above, x), row_four (below, x), row_four (row, x - 1),
                        row_four (row, x + 1), row_four (row, x));
}
