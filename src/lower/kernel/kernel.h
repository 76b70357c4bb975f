/*
 * The kernel point: the shape in which a schedule finds a function's loops.
 *
 * A schedule is only as good as the loops that it is given. The rewrites here turn what the front
 * end emits into counted `scf.for` nests that hold the loads, the arithmetic and the stores, and no
 * more. Each one works on one function, keeps its meaning, and returns whether it changed anything.
 */
#ifndef RRC_LOWER_KERNEL_KERNEL_H
#define RRC_LOWER_KERNEL_KERNEL_H

#include "ir/rewriter.h"

void register_kernel_passes(Context *context);

/* Inlines the small callees that are neither recursive nor anchors. With `anchors_only`, only into
 * the anchors and what they call. `erase_unused` is for private functions that lose their last use.
 */
void inline_small_callees(Rewriter *rw, Op *module, bool anchors_only, bool erase_unused);
/* Inlines the callees of anchors, and the functions that ask for it, whatever their size, and warns
 * where a caller would grow too large. `with_exports` adds the calls in the loops that an export
 * runs. Leaves the calls of recursive functions and of anchors. */
void inline_large_callees(Rewriter *rw, Op *module, bool with_exports, bool erase_unused);

/* Needs a body of one block. Leaves no call to the function itself in tail position. */
bool turn_tail_calls_into_loops(Rewriter *rw, Op *function);

/* Makes an scf.for over `index` of each scf.while in which one value steps by a constant, up or
 * down, toward an invariant bound, and cannot wrap on its way. An invariant may be added to the
 * value before it is compared. */
bool recognize_counted_loops(Rewriter *rw, Op *function);

/* Makes an unsigned scf.for signed where neither bound can be negative. More rewrites take that. */
bool make_loops_signed(Rewriter *rw, Op *function);

/* Makes an integer minimum or maximum of each select that keeps one in a value
 * carried by an scf.for. */
bool recognize_running_extrema(Rewriter *rw, Op *function);

/* Makes each scf.for, and each loop, conditional and select inside one, pass on the members of a
 * small struct that holds no box, in place of the struct. */
bool split_records_in_loops(Rewriter *rw, Op *function);

/* Replaces a load in a branch by an equal load from just before its conditional. */
bool reuse_tested_loads(Rewriter *rw, Op *function);

/* Makes the reads of a constant array literal read its table, and erases the array if nothing else
 * uses it. */
bool read_literals_in_place(Rewriter *rw, Op *function);

/* Replaces a small array literal in a loop by its elements, if it is only read. */
bool dissolve_small_arrays(Rewriter *rw, Op *function);

/* Drops from each guard's condition the tests that integer ranges prove. */
bool remove_proved_guards(Rewriter *rw, Op *function);

/* Where a loop carries an array through updates, reads its extents before the loop. */
bool hoist_extents(Rewriter *rw, Op *function);

/* Erases an rc.inc and an rc.dec that keep an array alive past its last use, and so make an update
 * copy it. A loop whose bound was an extent of that array leaves such a pair. */
bool release_arrays_early(Rewriter *rw, Op *function);

/* Where a loop carries an array through updates and otherwise only borrows it, makes it unique
 * once, if the loop runs at all, and updates it in place from then on. */
bool hoist_uniqueness_tests(Rewriter *rw, Op *function);

/* Moves pure ops, and the reads of arrays from structs, out of the loops that they do not depend
 * on. What depends on an induction variable stays, so that a perfect nest stays perfect. */
bool hoist_out_of_nests(Rewriter *rw, Op *function);

/* For after the schedules. Needs vectors that are built of scalar loads from neighbouring columns,
 * with no write or guard between them. Leaves vector loads and shuffles. */
void merge_gathers(Rewriter *rw, Op *module);

/* For after the schedules. Needs the lanes of vectors to be loaded from, or stored to, the members
 * of neighbouring records. Leaves long vector loads and stores, and shuffles. */
void merge_record_accesses(Rewriter *rw, Op *module);

/* For after the schedules. Leaves one constant in each sum that is masked to give a subscript. */
void normalize_slots(Rewriter *rw, Op *module);

/* For after the schedules. Gives each vector loop that tests for the border of an array a copy of
 * its body without those tests, for the iterations away from the border. */
void separate_interiors(Rewriter *rw, Op *module);

/* For after the schedules. Leaves calls where the target has an instruction for a dot product.
 * Returns false after reporting that the target is unknown. */
MUST_USE bool call_dot_products(Rewriter *rw, Op *module);

/* For after the last canonicalization, since nothing uses what it adds. Gives each vector access to
 * a Reussir array its alignment, and asserts before each nest that updates an array in place which
 * of the nest's other arrays do not alias it. */
void add_assumptions(Rewriter *rw, Op *module);

#endif
