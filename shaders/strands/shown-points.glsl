// A strand's points as they are shown: from the last deformer if there is one, and else as they grew.
#include "strands/rest.glsl"

#ifdef DEFORMED
uniform sampler2D uPoints;
#define rootOf(strand) vec3(0.0)
#define shownAt(root, strand, index) pointAt(uPoints, strand, index)
#else
#define rootOf(strand) texelFetch(uRoots, strand, 0).xyz
#define shownAt restAt
#endif
