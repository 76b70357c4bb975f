/* Instantiates the op definitions in the file that OPS_FILE names, and `ops`, the list of them. A
 * source file includes this once, after the hooks that the definitions mention. */
#ifdef OPS_FILE

#define OP DEFINE_OP
#include OPS_FILE
#undef OP

static const OpDef *const ops[] = {
#define OP LIST_OP
#include OPS_FILE
#undef OP
    NULL,
};

#endif
