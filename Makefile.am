ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_XOPEN_SOURCE=700 \
	-DRRC_RUNTIME_DIR='"$(libdir)"'
AM_CFLAGS = $(COMMON_CFLAGS) $(PIC_CFLAGS) $(HIDING_CFLAGS) $(SANITIZER_FLAGS)
LDADD = libcore.a -lm

# ---- The programs. They link no shared library of ours, so they run from the build tree too. ----

noinst_LIBRARIES = libcore.a
libcore_a_SOURCES = $(core_sources)

bin_PROGRAMS = rrc rrc-opt
rrc_opt_SOURCES = $(opt_sources) $(shared_driver_sources)
rrc_SOURCES = $(compiler_sources) $(shared_driver_sources)
rrc_LDADD = libbackend.a $(LDADD) $(LLVM_LIBS)

noinst_LIBRARIES += libbackend.a
if WITH_LLVM
libbackend_a_SOURCES = $(llvm_emitter_sources)
else
libbackend_a_SOURCES = src/driver/compiler/through_c.c
endif
libbackend_a_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CPPFLAGS) -DRRC_DEFAULT_CC='"$(CC)"'

# Text that the programs write out is kept in ordinary files, and becomes a header here.
web = $(srcdir)/src/driver/explain/web
page_files = $(web)/page.html $(web)/page.css $(web)/common.js $(web)/texts.js \
	$(web)/story.js $(web)/payload.js $(web)/picture.js $(web)/stepping.js
embedded_files = $(srcdir)/src/lower/c_emitter/prelude.h $(page_files)

BUILT_SOURCES = embedded.h
embedded.h: $(embedded_files) $(srcdir)/m4/embed.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/m4/embed.sh $(embedded_files) >$@.tmp && mv $@.tmp $@

dist_man_MANS = man/rrc.1 man/rrc-opt.1

# Bash looks for a command's completion under the command's name.
completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/man/completion.bash '$(DESTDIR)$(completiondir)/rrc'
	$(INSTALL_DATA) $(srcdir)/man/completion.bash '$(DESTDIR)$(completiondir)/rrc-opt'

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/rrc' '$(DESTDIR)$(completiondir)/rrc-opt'

# ---- The runtime of compiled programs ----

lib_LIBRARIES = libreussir_rt.a libreussir_rt_system.a
libreussir_rt_a_SOURCES = $(runtime_sources)
if HAVE_C11_THREADS
libreussir_rt_a_SOURCES += runtime/allocator_pages.c
else
libreussir_rt_a_SOURCES += runtime/allocator_system.c
endif
libreussir_rt_a_CPPFLAGS = -D_DEFAULT_SOURCE
libreussir_rt_a_CFLAGS = $(COMMON_CFLAGS) $(PIC_CFLAGS)
libreussir_rt_system_a_SOURCES = $(runtime_sources) runtime/allocator_system.c
libreussir_rt_system_a_CPPFLAGS = $(libreussir_rt_a_CPPFLAGS)
libreussir_rt_system_a_CFLAGS = $(libreussir_rt_a_CFLAGS)

# ---- librrc. Only its rrc_ symbols are visible, in the static library too. ----

pkginclude_HEADERS = $(public_headers)
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = rrc.pc

# The core is position-independent already, so it goes past libtool and is not compiled again.
# Tiny C cannot link it that way, and goes with the static library alone.
if GNU_C
lib_LTLIBRARIES = librrc.la
endif
librrc_la_SOURCES = $(api_sources)
librrc_la_CFLAGS = $(AM_CFLAGS)
librrc_la_LDFLAGS = -version-info 0:0:0 -Wl,libcore.a -Wl,-lm
EXTRA_librrc_la_DEPENDENCIES = libcore.a

noinst_LIBRARIES += libapi.a
libapi_a_SOURCES = $(api_sources)

if HAVE_OBJCOPY
lib_LIBRARIES += librrc.a
librrc_a_SOURCES =
librrc_a_LIBADD = librrc-whole.o
endif

librrc-whole.o: $(libapi_a_OBJECTS) libcore.a
	$(AM_V_GEN)$(LD) -r -o $@ $(libapi_a_OBJECTS) libcore.a && $(OBJCOPY) -w -G 'rrc_*' $@

CLEANFILES = librrc-whole.o embedded.h

# ---- Tests ----

TESTS = $(check_PROGRAMS)
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export RRC_BUILD='$(abs_builddir)' CC='$(CC)' MAKE='$(MAKE)' \
	RRC_SANITIZER_FLAGS='$(SANITIZER_FLAGS)' PYTHONDONTWRITEBYTECODE=1;

if HAVE_CHECK
check_LIBRARIES = libharness.a
libharness_a_SOURCES = tests/unit/harness.c tests/unit/harness.h
libharness_a_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
unit_libraries = libharness.a libapi.a libcore.a libreussir_rt.a $(CHECK_LIBS) -lm
check_PROGRAMS = $(unit_tests)
endif

if HAVE_SUITES
TESTS += $(suites)
endif

clean-local:
	rm -rf lit

EXTRA_DIST = README.md dev m4/embed.sh man/completion.bash $(embedded_files) bench docs examples tests/cases tests/fuzz tests/lit tests/suites

# A folder is distributed with what the build folder of the same name holds, which here is results.
dist-hook:
	cd '$(distdir)' && chmod -R u+w tests bench && \
		rm -rf tests/suites/*.log tests/suites/*.trs tests/*/__pycache__ bench/__pycache__

# ---- The files ----

core_sources = \
	src/analysis/accesses.c \
	src/analysis/accesses.h \
	src/analysis/alias.c \
	src/analysis/alias.h \
	src/analysis/alignment.c \
	src/analysis/alignment.h \
	src/analysis/analysis.c \
	src/analysis/analysis.h \
	src/analysis/dependence.c \
	src/analysis/dependence.h \
	src/analysis/extents.c \
	src/analysis/extents.h \
	src/analysis/guards.c \
	src/analysis/guards.h \
	src/analysis/hazards.c \
	src/analysis/hazards.h \
	src/analysis/linear.c \
	src/analysis/linear.h \
	src/analysis/model.c \
	src/analysis/model.h \
	src/analysis/model_values.c \
	src/analysis/names.c \
	src/analysis/names.h \
	src/analysis/ranges.c \
	src/analysis/ranges.h \
	src/analysis/reduction.c \
	src/analysis/reduction.h \
	src/analysis/solver.c \
	src/analysis/solver.h \
	src/dialect/affine/affine.c \
	src/dialect/affine/affine.h \
	src/dialect/affine/compose.c \
	src/dialect/affine/expand.c \
	src/dialect/affine/hooks.h \
	src/dialect/affine/ops.def \
	src/dialect/affine/patterns.c \
	src/dialect/affine/simplify.c \
	src/dialect/arith/arith.c \
	src/dialect/arith/arith.h \
	src/dialect/arith/builders.c \
	src/dialect/arith/casts.c \
	src/dialect/arith/comparisons.c \
	src/dialect/arith/constants.c \
	src/dialect/arith/constants.h \
	src/dialect/arith/fold_float.c \
	src/dialect/arith/fold_integer.c \
	src/dialect/arith/hooks.h \
	src/dialect/arith/mixed.c \
	src/dialect/arith/mixed.h \
	src/dialect/arith/ops.def \
	src/dialect/arith/patterns.c \
	src/dialect/arith/signatures.h \
	src/dialect/cf/cf.c \
	src/dialect/cf/cf.h \
	src/dialect/cf/hooks.h \
	src/dialect/cf/ops.def \
	src/dialect/cf/patterns.c \
	src/dialect/func/func.c \
	src/dialect/func/func.h \
	src/dialect/func/ops.def \
	src/dialect/llvm/builders.c \
	src/dialect/llvm/llvm.c \
	src/dialect/llvm/llvm.h \
	src/dialect/llvm/ops.def \
	src/dialect/llvm/syntax.c \
	src/dialect/llvm/syntax.h \
	src/dialect/llvm/types.c \
	src/dialect/llvm/types.h \
	src/dialect/math/math.c \
	src/dialect/math/math.h \
	src/dialect/math/ops.def \
	src/dialect/memref/builders.c \
	src/dialect/memref/dma.c \
	src/dialect/memref/folds.c \
	src/dialect/memref/hooks.h \
	src/dialect/memref/memref.c \
	src/dialect/memref/memref.h \
	src/dialect/memref/ops.def \
	src/dialect/memref/patterns.c \
	src/dialect/memref/syntax.c \
	src/dialect/memref/types.c \
	src/dialect/memref/verify.c \
	src/dialect/memref/verify_views.c \
	src/dialect/reussir/builders.c \
	src/dialect/reussir/layout.c \
	src/dialect/reussir/op_syntax.c \
	src/dialect/reussir/op_syntax.h \
	src/dialect/reussir/ops.def \
	src/dialect/reussir/reussir.c \
	src/dialect/reussir/reussir.h \
	src/dialect/reussir/type_syntax.c \
	src/dialect/reussir/types.c \
	src/dialect/reussir/types.h \
	src/dialect/scf/bounds.c \
	src/dialect/scf/bounds.h \
	src/dialect/scf/branch_patterns.c \
	src/dialect/scf/builders.c \
	src/dialect/scf/flow_patterns.c \
	src/dialect/scf/hooks.h \
	src/dialect/scf/loop_patterns.c \
	src/dialect/scf/ops.def \
	src/dialect/scf/scf.c \
	src/dialect/scf/scf.h \
	src/dialect/scf/syntax.c \
	src/dialect/scf/verify.c \
	src/dialect/scf/while_patterns.c \
	src/dialect/standard.c \
	src/dialect/standard.h \
	src/dialect/ub/ops.def \
	src/dialect/ub/ub.c \
	src/dialect/ub/ub.h \
	src/dialect/vector/builders.c \
	src/dialect/vector/hooks.h \
	src/dialect/vector/ops.def \
	src/dialect/vector/patterns.c \
	src/dialect/vector/vector.c \
	src/dialect/vector/vector.h \
	src/driver/registry.c \
	src/driver/registry.h \
	src/frontend/ast.h \
	src/frontend/attributes.c \
	src/frontend/check_bodies.c \
	src/frontend/check_calls.c \
	src/frontend/check_constructors.c \
	src/frontend/check_exprs.c \
	src/frontend/check_intrinsics.c \
	src/frontend/check_items.c \
	src/frontend/check_patterns.c \
	src/frontend/checker.c \
	src/frontend/checker.h \
	src/frontend/counts.c \
	src/frontend/coverage.c \
	src/frontend/decisions.c \
	src/frontend/decisions.h \
	src/frontend/declare.c \
	src/frontend/emit_arithmetic.c \
	src/frontend/emit_arrays.c \
	src/frontend/emit_calls.c \
	src/frontend/emit_exprs.c \
	src/frontend/emit_match.c \
	src/frontend/emit_module.c \
	src/frontend/emit_prints.c \
	src/frontend/emit_schedules.c \
	src/frontend/emit_types.c \
	src/frontend/emitter.h \
	src/frontend/foreign.c \
	src/frontend/frontend.c \
	src/frontend/frontend.h \
	src/frontend/instances.c \
	src/frontend/instances.h \
	src/frontend/intrinsics.c \
	src/frontend/intrinsics.h \
	src/frontend/lexer.c \
	src/frontend/lexer.h \
	src/frontend/literals.c \
	src/frontend/load.c \
	src/frontend/mangle.c \
	src/frontend/names.c \
	src/frontend/patterns.c \
	src/frontend/patterns.h \
	src/frontend/program.h \
	src/frontend/resolve_types.c \
	src/frontend/site.c \
	src/frontend/site.h \
	src/frontend/syntax.c \
	src/frontend/syntax.h \
	src/frontend/syntax_exprs.c \
	src/frontend/syntax_items.c \
	src/frontend/syntax_patterns.c \
	src/frontend/syntax_types.c \
	src/frontend/traits.c \
	src/frontend/ty.c \
	src/frontend/ty.h \
	src/frontend/value_records.c \
	src/ir/affine.c \
	src/ir/affine.h \
	src/ir/attrs.c \
	src/ir/attrs.h \
	src/ir/builtin.c \
	src/ir/builtin.def \
	src/ir/builtin.h \
	src/ir/constraints.c \
	src/ir/constraints.h \
	src/ir/context.c \
	src/ir/context.h \
	src/ir/context_state.h \
	src/ir/dialect.h \
	src/ir/dominance.c \
	src/ir/dominance.h \
	src/ir/effects.c \
	src/ir/effects.h \
	src/ir/equivalence.c \
	src/ir/equivalence.h \
	src/ir/fold.c \
	src/ir/fold.h \
	src/ir/format.c \
	src/ir/format.h \
	src/ir/forward.h \
	src/ir/function.c \
	src/ir/function.h \
	src/ir/location.c \
	src/ir/location.h \
	src/ir/op.c \
	src/ir/op.h \
	src/ir/op_memory.c \
	src/ir/op_memory.h \
	src/ir/parse/affine.c \
	src/ir/parse/attrs.c \
	src/ir/parse/elements.c \
	src/ir/parse/entry.c \
	src/ir/parse/extended.c \
	src/ir/parse/formats.c \
	src/ir/parse/lexer.c \
	src/ir/parse/lexer.h \
	src/ir/parse/locations.c \
	src/ir/parse/names.c \
	src/ir/parse/numbers.c \
	src/ir/parse/numbers.h \
	src/ir/parse/ops.c \
	src/ir/parse/regions.c \
	src/ir/parse/state.h \
	src/ir/parse/tokens.c \
	src/ir/parse/types.c \
	src/ir/parser.h \
	src/ir/print/affine.c \
	src/ir/print/aliases.c \
	src/ir/print/attrs.c \
	src/ir/print/entry.c \
	src/ir/print/formats.c \
	src/ir/print/names.c \
	src/ir/print/numbers.c \
	src/ir/print/ops.c \
	src/ir/print/state.h \
	src/ir/print/types.c \
	src/ir/printer.h \
	src/ir/recycler.c \
	src/ir/recycler.h \
	src/ir/region_flow.c \
	src/ir/region_flow.h \
	src/ir/rewriter.c \
	src/ir/rewriter.h \
	src/ir/schema.c \
	src/ir/schema.h \
	src/ir/symbols.c \
	src/ir/symbols.h \
	src/ir/types.c \
	src/ir/types.h \
	src/ir/verifier.c \
	src/ir/verifier.h \
	src/ir/verify_row.c \
	src/loops/buffers.c \
	src/loops/buffers.h \
	src/loops/coalesce.c \
	src/loops/conflict_notes.c \
	src/loops/describe.c \
	src/loops/editor.c \
	src/loops/editor.h \
	src/loops/fuse.c \
	src/loops/groups.c \
	src/loops/groups.h \
	src/loops/jam.c \
	src/loops/jam.h \
	src/loops/jam_legality.c \
	src/loops/lanes.c \
	src/loops/lanes.h \
	src/loops/loops.h \
	src/loops/min_max.c \
	src/loops/min_max.h \
	src/loops/nest.c \
	src/loops/nest.h \
	src/loops/ordering.c \
	src/loops/ordering.h \
	src/loops/outline.c \
	src/loops/pack.c \
	src/loops/peel.c \
	src/loops/pipeline.c \
	src/loops/prefetch.c \
	src/loops/scheduling.h \
	src/loops/simplify.c \
	src/loops/stream.c \
	src/loops/tile.c \
	src/loops/unroll.c \
	src/loops/vectorize.c \
	src/loops/verdict.h \
	src/lower/codegen.h \
	src/lower/descent/arith.c \
	src/lower/descent/cf.c \
	src/lower/descent/compilable.c \
	src/lower/descent/compilable.h \
	src/lower/descent/descent.c \
	src/lower/descent/descent.h \
	src/lower/descent/descriptor.c \
	src/lower/descent/descriptor.h \
	src/lower/descent/func.c \
	src/lower/descent/libm.c \
	src/lower/descent/libm.h \
	src/lower/descent/math.c \
	src/lower/descent/memref.c \
	src/lower/descent/memref_views.c \
	src/lower/descent/pinning.c \
	src/lower/descent/pinning.h \
	src/lower/descent/reussir_boxes.c \
	src/lower/descent/reussir_descent.c \
	src/lower/descent/reussir_descent.h \
	src/lower/descent/reussir_exports.c \
	src/lower/descent/reussir_strings.c \
	src/lower/descent/rules.h \
	src/lower/descent/vector.c \
	src/lower/kernel/arrays.c \
	src/lower/kernel/counted_loops.c \
	src/lower/kernel/early_release.c \
	src/lower/kernel/extrema.c \
	src/lower/kernel/gathers.c \
	src/lower/kernel/guards.c \
	src/lower/kernel/hoisting.c \
	src/lower/kernel/kernel.h \
	src/lower/kernel/passes.c \
	src/lower/kernel/promises.c \
	src/lower/kernel/reloads.c \
	src/lower/kernel/tail_calls.c \
	src/lower/ownership/cancel.c \
	src/lower/ownership/closure_boxes.c \
	src/lower/ownership/closures.c \
	src/lower/ownership/closures.h \
	src/lower/ownership/creates.c \
	src/lower/ownership/destructure.c \
	src/lower/ownership/expand.c \
	src/lower/ownership/helpers.c \
	src/lower/ownership/lend.c \
	src/lower/ownership/merge.c \
	src/lower/ownership/ownership.c \
	src/lower/ownership/ownership.h \
	src/lower/ownership/parts.c \
	src/lower/ownership/parts.h \
	src/lower/ownership/passes.h \
	src/lower/ownership/prefetch.c \
	src/lower/ownership/reuse.c \
	src/lower/ownership/structure.c \
	src/lower/ownership/trmc.c \
	src/lower/ownership/unroll.c \
	src/passes/canonicalize.c \
	src/passes/canonicalize.h \
	src/passes/constant_pool.c \
	src/passes/constant_pool.h \
	src/passes/conversion.c \
	src/passes/conversion.h \
	src/passes/cse.c \
	src/passes/cse.h \
	src/passes/generic.c \
	src/passes/generic.h \
	src/passes/greedy.c \
	src/passes/greedy.h \
	src/passes/inline.c \
	src/passes/inline.h \
	src/passes/licm.c \
	src/passes/licm.h \
	src/passes/lower_affine.c \
	src/passes/lower_affine.h \
	src/passes/memref_aliases.c \
	src/passes/memref_patterns.h \
	src/passes/merge_blocks.c \
	src/passes/options.c \
	src/passes/pass.h \
	src/passes/pipeline.c \
	src/passes/sccp.c \
	src/passes/sccp.h \
	src/passes/scf_to_cf.c \
	src/passes/scf_to_cf.h \
	src/passes/simplify_blocks.c \
	src/passes/simplify_blocks.h \
	src/passes/strided_metadata.c \
	src/passes/symbol_dce.c \
	src/passes/symbol_dce.h \
	src/support/arena.c \
	src/support/arena.h \
	src/support/base.c \
	src/support/base.h \
	src/support/diag.c \
	src/support/diag.h \
	src/support/diag_render.c \
	src/support/float_print.c \
	src/support/floats.c \
	src/support/floats.h \
	src/support/map.c \
	src/support/map.h \
	src/support/source.c \
	src/support/source.h \
	src/support/text.c \
	src/support/text.h \
	src/support/vec.c \
	src/support/vec.h \
	src/support/wide_int.c \
	src/support/wide_int.h \
	src/transform/alternatives.c \
	src/transform/alternatives.def \
	src/transform/apply_ops.c \
	src/transform/apply_ops.def \
	src/transform/attributes.c \
	src/transform/call_op.c \
	src/transform/call_op.def \
	src/transform/consumption.c \
	src/transform/conversion_ops.c \
	src/transform/conversion_ops.def \
	src/transform/debug_ops.c \
	src/transform/debug_ops.def \
	src/transform/define_ops.h \
	src/transform/dialect.c \
	src/transform/dialect.h \
	src/transform/extensions.h \
	src/transform/failures.c \
	src/transform/handle_ops.c \
	src/transform/handle_ops.def \
	src/transform/handles.c \
	src/transform/interpreter.c \
	src/transform/interpreter.h \
	src/transform/library.c \
	src/transform/library.h \
	src/transform/loop_ops.c \
	src/transform/loop_ops.def \
	src/transform/loop_outcome.c \
	src/transform/loop_outcome.h \
	src/transform/match_ops.c \
	src/transform/match_ops.def \
	src/transform/memref_ops.c \
	src/transform/memref_ops.def \
	src/transform/navigation_ops.c \
	src/transform/navigation_ops.def \
	src/transform/normal_forms.c \
	src/transform/normal_forms.def \
	src/transform/normal_forms.h \
	src/transform/numbered.c \
	src/transform/numbered.h \
	src/transform/ops.def \
	src/transform/pass_op.c \
	src/transform/pass_op.def \
	src/transform/passes.c \
	src/transform/passes.h \
	src/transform/run.c \
	src/transform/scheduling_ops.c \
	src/transform/scheduling_ops.def \
	src/transform/settings.c \
	src/transform/signature_ops.c \
	src/transform/signature_ops.def \
	src/transform/state.h \
	src/transform/structure.h \
	src/transform/syntax.c \
	src/transform/syntax.h \
	src/transform/tracking.c \
	src/transform/transform.c \
	src/transform/transform.h \
	src/transform/transform_op.h \
	src/transform/tune.h \
	src/transform/tune_ops.c \
	src/transform/tune_ops.def \
	src/transform/types.c \
	src/transform/types.h

api_sources = \
	src/api/context.c \
	src/api/host.h \
	src/api/ir.c \
	src/api/rewrite.c \
	src/api/transform.c

opt_sources = \
	src/driver/opt/expectations.c \
	src/driver/opt/expectations.h \
	src/driver/opt/main.c \
	src/driver/opt/options.c \
	src/driver/opt/options.h \
	src/driver/opt/reference.c \
	src/driver/opt/reference.h \
	src/driver/opt/watch.c \
	src/driver/opt/watch.h

compiler_sources = \
	src/driver/compiler/compilation.c \
	src/driver/compiler/compilation.h \
	src/driver/compiler/flags.c \
	src/driver/compiler/flags.h \
	src/driver/compiler/inputs.c \
	src/driver/compiler/inputs.h \
	src/driver/compiler/link.c \
	src/driver/compiler/link.h \
	src/driver/compiler/main.c \
	src/driver/compiler/messages.c \
	src/driver/compiler/messages.h \
	src/driver/compiler/options.c \
	src/driver/compiler/options.h \
	src/driver/compiler/process.c \
	src/driver/compiler/process.h \
	src/driver/compiler/steps.c \
	src/driver/trials/check.c \
	src/driver/trials/choices.c \
	src/driver/trials/choices.h \
	src/driver/trials/commands.h \
	src/driver/trials/compare.c \
	src/driver/trials/compare.h \
	src/driver/trials/harness.c \
	src/driver/trials/harness.h \
	src/driver/trials/search.c \
	src/driver/trials/search.h \
	src/driver/trials/trial.c \
	src/driver/trials/trial.h \
	src/driver/trials/tune.c \
	src/lower/c_emitter/emitter.c \
	src/lower/c_emitter/emitter.h \
	src/lower/c_emitter/formulas.c \
	src/lower/c_emitter/prelude.h \
	src/lower/c_emitter/statements.c \
	src/lower/c_emitter/values.c \
	src/lower/c_emitter/writer.h

llvm_emitter_sources = \
	src/lower/llvm_emitter/allocator.c \
	src/lower/llvm_emitter/emitter.c \
	src/lower/llvm_emitter/instructions.c \
	src/lower/llvm_emitter/line_tables.c \
	src/lower/llvm_emitter/module.c \
	src/lower/llvm_emitter/poisoned_masks.c \
	src/lower/llvm_emitter/rehearsal.c \
	src/lower/llvm_emitter/rehearsal.h \
	src/lower/llvm_emitter/target.c \
	src/lower/llvm_emitter/target.h \
	src/lower/llvm_emitter/translation.h \
	src/lower/llvm_emitter/values.c

shared_driver_sources = \
	src/driver/clock.h \
	src/driver/output.c \
	src/driver/output.h \
	src/driver/signals.c \
	src/driver/signals.h \
	src/driver/explain/explain.h \
	src/driver/explain/handles.c \
	src/driver/explain/page.c \
	src/driver/explain/pictures.c \
	src/driver/explain/pictures.h \
	src/driver/explain/record.c \
	src/driver/explain/replay.c \
	src/driver/explain/replay.h \
	src/driver/explain/text.c \
	src/driver/explain/trace.h \
	src/driver/explain/views.c \
	src/driver/explain/views.h

runtime_sources = \
	runtime/bfloat.c \
	runtime/check.c \
	runtime/main.c \
	runtime/memory.c \
	runtime/regions.c \
	runtime/runtime.h \
	runtime/text.c

public_headers = \
	include/rrc/context.h \
	include/rrc/ir.h \
	include/rrc/rewrite.h \
	include/rrc/rrc.h \
	include/rrc/transform.h

unit_tests = \
	tests/unit/api_test \
	tests/unit/ir_test \
	tests/unit/runtime_test \
	tests/unit/support_test

suites = \
	tests/suites/test_c_emitter.py \
	tests/suites/test_command_line.py \
	tests/suites/test_conformance.py \
	tests/suites/test_core_ops.py \
	tests/suites/test_descent.py \
	tests/suites/test_docs.py \
	tests/suites/test_edge_values.py \
	tests/suites/test_edge_values_mlir.py \
	tests/suites/test_explain_page.py \
	tests/suites/test_hard_times.py \
	tests/suites/test_install.py \
	tests/suites/test_language.py \
	tests/suites/test_layering.py \
	tests/suites/test_lit.py \
	tests/suites/test_manuals.py \
	tests/suites/test_match_coverage.py \
	tests/suites/test_mlir_input.py \
	tests/suites/test_native_mlir.py \
	tests/suites/test_op_reference.py \
	tests/suites/test_pass_properties.py \
	tests/suites/test_programs.py \
	tests/suites/test_random_kernels.py \
	tests/suites/test_random_programs.py \
	tests/suites/test_random_schedules.py \
	tests/suites/test_safety.py \
	tests/suites/test_source_input.py \
	tests/suites/test_trace.py \
	tests/suites/test_trials.py

tests_unit_api_test_LDADD = $(unit_libraries)
tests_unit_ir_test_LDADD = $(unit_libraries)
tests_unit_runtime_test_LDADD = $(unit_libraries)
tests_unit_support_test_LDADD = $(unit_libraries)
