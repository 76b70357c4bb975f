/* Nontemporal stores, which bypass the caches. Only an aligned vector store can be one: LLVM splits
 * any other into scalars, which is slower than the plain store. */
#include "analysis/memory/alignment.h"
#include "rewrites/loops/scheduling.h"

enum {
    STREAMING_ALIGNMENT = 16,
};

const char *stream_store(Rewriter *rw, Ranges *ranges, Op *store)
{
    if (op_int_attr(store, "alignment") < STREAMING_ALIGNMENT) {
        Alignment parts = access_alignment_parts(ranges, store);
        if (parts.buffer < STREAMING_ALIGNMENT)
            return "its buffer is not known to start at a multiple of 16 bytes";
        if (parts.row < STREAMING_ALIGNMENT)
            return "the rows of its buffer are not known to be a multiple of 16 bytes long";
        if (parts.column < STREAMING_ALIGNMENT)
            return "it is not known to start at a multiple of 16 bytes into its row";
        /* LLVM can infer the alignment of a fresh array, but not of one that is
         * updated in place. */
        rewriter_set_attr(rw, store, "alignment", attr_i64(rw->context, least_alignment(parts)));
    }
    rewriter_set_attr(rw, store, "nontemporal", attr_bool(rw->context, true));
    return NULL;
}
