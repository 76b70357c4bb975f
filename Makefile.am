ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_XOPEN_SOURCE=700 \
	-DRRC_RUNTIME_DIR='"$(libdir)"'
AM_CFLAGS = $(COMMON_CFLAGS) $(PIC_CFLAGS) $(HIDING_CFLAGS) $(SANITIZER_FLAGS)
LDADD = libcore.a -lm

# ---- The programs. They link no shared library of ours, so they run from the build tree too. ----

# src/pipeline and the layers below it, but for the native back end. It does no input or output.
noinst_LIBRARIES = libcore.a
libcore_a_SOURCES = $(core_sources)

bin_PROGRAMS = rrc rrc-opt
rrc_opt_SOURCES = $(opt_sources) $(tool_sources)
rrc_SOURCES = $(compiler_sources) $(tool_sources)
rrc_LDADD = libbackend.a $(LDADD) $(LLVM_LIBS)

noinst_LIBRARIES += libbackend.a
libbackend_a_SOURCES = src/lower/host.c src/lower/host.h
if WITH_LLVM
libbackend_a_SOURCES += $(llvm_emitter_sources)
else
libbackend_a_SOURCES += src/tools/rrc/through_c.c
endif
libbackend_a_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CPPFLAGS) -DRRC_DEFAULT_CC='"$(CC)"'

# Text that the programs write out is kept in ordinary files, and becomes a header here.
BUILT_SOURCES = embedded.h
embedded.h: $(embedded_files) $(srcdir)/m4/embed.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/m4/embed.sh $(embedded_files) >$@.tmp && mv $@.tmp $@

dist_man_MANS = man/rrc.1 man/rrc-opt.1

# Bash looks for a command's completion under the command's name.
completiondir = $(datadir)/bash-completion/completions

# The manual keeps its layout, so that its links to the examples work.
manual_files = cd $(srcdir) && find README.md CHANGELOG.md docs editors examples -type f ! -name '*.pyc'

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/man/completion.bash '$(DESTDIR)$(completiondir)/rrc'
	$(INSTALL_DATA) $(srcdir)/man/completion.bash '$(DESTDIR)$(completiondir)/rrc-opt'
	($(manual_files)) | while read -r file; do \
		$(MKDIR_P) '$(DESTDIR)$(docdir)'/"$$(dirname "$$file")" && \
		$(INSTALL_DATA) $(srcdir)/"$$file" '$(DESTDIR)$(docdir)'/"$$file" || exit; \
	done

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/rrc' '$(DESTDIR)$(completiondir)/rrc-opt'
	($(manual_files)) | while read -r file; do rm -f '$(DESTDIR)$(docdir)'/"$$file"; done

# ---- The runtime of compiled programs ----

lib_LIBRARIES = libreussir_rt.a libreussir_rt_system.a
libreussir_rt_a_SOURCES = $(runtime_sources)
if HAVE_C11_THREADS
libreussir_rt_a_SOURCES += $(page_allocator_sources)
else
libreussir_rt_a_SOURCES += runtime/allocator_system.c
endif
libreussir_rt_a_CPPFLAGS = -D_DEFAULT_SOURCE
libreussir_rt_a_CFLAGS = $(COMMON_CFLAGS) $(PIC_CFLAGS) $(TLS_CFLAGS)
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

EXTRA_DIST = README.md CHANGELOG.md dev m4/embed.sh man/completion.bash $(embedded_files) \
	bench docs editors examples python tests/cases tests/fuzz tests/lit tests/suites

# A folder is distributed with what the build folder of the same name holds, which here is results.
dist-hook:
	cd '$(distdir)' && chmod -R u+w tests bench python && \
		rm -rf tests/suites/*.log tests/suites/*.trs tests/*/__pycache__ bench/__pycache__ \
		python/rrc/__pycache__ python/build python/*.egg-info

# ---- The files. Each folder adds its own to these lists. ----

core_sources =
embedded_files =
api_sources =
opt_sources =
compiler_sources =
llvm_emitter_sources =
tool_sources =
runtime_sources =
suites =

include src/analysis/Makefile.am
include src/analysis/dependence/Makefile.am
include src/analysis/integers/Makefile.am
include src/analysis/memory/Makefile.am
include src/api/Makefile.am
include src/dialect/Makefile.am
include src/dialect/affine/Makefile.am
include src/dialect/arith/Makefile.am
include src/dialect/bufferization/Makefile.am
include src/dialect/cf/Makefile.am
include src/dialect/func/Makefile.am
include src/dialect/gpu/Makefile.am
include src/dialect/linalg/Makefile.am
include src/dialect/llvm/Makefile.am
include src/dialect/math/Makefile.am
include src/dialect/memref/Makefile.am
include src/dialect/reussir/Makefile.am
include src/dialect/scf/Makefile.am
include src/dialect/tensor/Makefile.am
include src/dialect/ub/Makefile.am
include src/dialect/vector/Makefile.am
include src/explain/Makefile.am
include src/frontend/Makefile.am
include src/frontend/check/Makefile.am
include src/frontend/emit/Makefile.am
include src/frontend/syntax/Makefile.am
include src/ir/Makefile.am
include src/ir/interfaces/Makefile.am
include src/ir/parse/Makefile.am
include src/ir/print/Makefile.am
include src/lower/Makefile.am
include src/lower/emit_c/Makefile.am
include src/lower/emit_llvm/Makefile.am
include src/lower/exports/Makefile.am
include src/lower/kernel/Makefile.am
include src/lower/math/Makefile.am
include src/lower/ownership/Makefile.am
include src/lower/ownership/verifier/Makefile.am
include src/lower/threads/Makefile.am
include src/lower/to_llvm/Makefile.am
include src/passes/Makefile.am
include src/pipeline/Makefile.am
include src/rewrites/bufferize/Makefile.am
include src/rewrites/linalg/Makefile.am
include src/rewrites/linalg/layout/Makefile.am
include src/rewrites/linalg/tiling/Makefile.am
include src/rewrites/linalg/vectorize/Makefile.am
include src/rewrites/loops/Makefile.am
include src/rewrites/loops/vectorize/Makefile.am
include src/rewrites/memref/Makefile.am
include src/rewrites/stages/Makefile.am
include src/rewrites/tensor/Makefile.am
include src/rewrites/vector/Makefile.am
include src/rewrites/vector/patterns/Makefile.am
include src/support/Makefile.am
include src/target/Makefile.am
include src/tools/Makefile.am
include src/tools/opt/Makefile.am
include src/tools/rrc/Makefile.am
include src/tools/rrc/check/Makefile.am
include src/tools/rrc/tune/Makefile.am
include src/transform/Makefile.am
include src/transform/core/Makefile.am
include src/transform/extensions/Makefile.am
include src/transform/extensions/structured/Makefile.am
include src/transform/interpreter/Makefile.am
include runtime/Makefile.am
include tests/suites/Makefile.am

public_headers = \
	include/rrc/context.h \
	include/rrc/ir.h \
	include/rrc/rewrite.h \
	include/rrc/rrc.h \
	include/rrc/transform.h

unit_tests = \
	tests/unit/api_test \
	tests/unit/interfaces_test \
	tests/unit/ir_test \
	tests/unit/pipeline_test \
	tests/unit/runtime_test \
	tests/unit/support_test
if HAVE_C11_THREADS
unit_tests += tests/unit/fast_paths_test
endif

tests_unit_api_test_LDADD = $(unit_libraries)
tests_unit_fast_paths_test_LDADD = $(unit_libraries)
tests_unit_interfaces_test_SOURCES = tests/unit/interfaces_test.c tests/unit/odd_ops.def
tests_unit_interfaces_test_LDADD = $(unit_libraries)
tests_unit_ir_test_LDADD = $(unit_libraries)
tests_unit_pipeline_test_LDADD = $(unit_libraries)
tests_unit_runtime_test_LDADD = $(unit_libraries)
tests_unit_support_test_LDADD = $(unit_libraries)
