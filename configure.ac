AC_INIT([rrc], [0.1.0])
AC_CONFIG_SRCDIR([src/ir/op.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AR_FLAGS=cr
LT_INIT([disable-static])
AM_CONDITIONAL([GNU_C], [test "$GCC" = yes])
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AM_CONDITIONAL([HAVE_OBJCOPY], [test -n "$OBJCOPY"])

m4_foreach_w([flag],
  [-std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes],
  [RRC_TRY_FLAG(flag, [COMMON_CFLAGS])])
RRC_TRY_FLAG([-fPIC], [PIC_CFLAGS])
RRC_TRY_FLAG([-fvisibility=hidden], [HIDING_CFLAGS])
# On x86, a far quicker way for a shared library to reach its thread-local variables.
RRC_TRY_FLAG([-mtls-dialect=gnu2], [TLS_CFLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings errors])])
AS_IF([test "$enable_werror" = yes], [COMMON_CFLAGS="$COMMON_CFLAGS -Werror"])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build the compiler, not its runtime, with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([COMMON_CFLAGS])
AC_SUBST([PIC_CFLAGS])
AC_SUBST([HIDING_CFLAGS])
AC_SUBST([TLS_CFLAGS])
AC_SUBST([SANITIZER_FLAGS])

# Without these, as under Tiny C, the runtime takes its memory from malloc.
AC_MSG_CHECKING([for atomics and thread-local variables])
AC_LINK_IFELSE(
  [AC_LANG_PROGRAM([[#include <stdatomic.h>
      _Thread_local atomic_int count;]], [[return atomic_fetch_add(&count, 1);]])],
  [have_threads=yes],
  [have_threads=no
   AC_DEFINE([WITHOUT_C11_THREADS])])
AC_MSG_RESULT([$have_threads])
AM_CONDITIONAL([HAVE_C11_THREADS], [test "$have_threads" = yes])

# Without this, as under musl, a program gets its stack by running in a thread.
AC_CHECK_FUNC([makecontext], [], [AC_DEFINE([WITHOUT_MAKECONTEXT])])

AC_ARG_WITH([llvm], [AS_HELP_STRING([--without-llvm], [make machine code through the C compiler])])
AS_IF([test "$with_llvm" != no], [RRC_FIND_LLVM])
AM_CONDITIONAL([WITH_LLVM], [test "$with_llvm" != no])

# The tests alone need these. Whichever are missing, `make check` goes without.
PKG_PROG_PKG_CONFIG
have_check=no
AS_IF([test -n "$PKG_CONFIG"], [PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AC_PATH_PROG([PYTHON], [python3])
AC_PATH_PROG([ORACLE], [mlir-opt-22])
AM_CONDITIONAL([HAVE_SUITES], [test -n "$PYTHON" && test -n "$ORACLE" && test "$with_llvm" != no])

AC_CONFIG_FILES([Makefile rrc.pc])
AC_OUTPUT
