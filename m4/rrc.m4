# RRC_TRY_FLAG(FLAG, VARIABLE): appends FLAG to VARIABLE if the compiler takes it.
AC_DEFUN([RRC_TRY_FLAG], [
  AC_MSG_CHECKING([whether $CC accepts $1])
  rrc_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int answer;])],
    [AC_MSG_RESULT([yes]); $2="$$2 $1"],
    [AC_MSG_RESULT([no])])
  CFLAGS=$rrc_saved_cflags
])

# RRC_FIND_LLVM: sets LLVM_CPPFLAGS and LLVM_LIBS, or says what to install. The versioned names come
# first, because a system's plain llvm-config is often an older one.
AC_DEFUN([RRC_FIND_LLVM], [
  AC_ARG_VAR([LLVM_CONFIG], [the llvm-config of LLVM 19 to 22])
  AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config])
  rrc_advice="Install LLVM 19 to 22 with its headers (on Debian: apt install llvm-22-dev),
point LLVM_CONFIG at its llvm-config, or configure --without-llvm."
  rrc_llvm_version=`test -n "$LLVM_CONFIG" && "$LLVM_CONFIG" --version 2>/dev/null`
  AS_CASE([$rrc_llvm_version],
    [19.*|2[[012]].*], [],
    [""], [AC_MSG_ERROR([LLVM was not found. $rrc_advice])],
    [AC_MSG_ERROR([$LLVM_CONFIG is LLVM $rrc_llvm_version. $rrc_advice])])
  rrc_llvm_headers=`"$LLVM_CONFIG" --includedir`
  AS_IF([test ! -f "$rrc_llvm_headers/llvm-c/Core.h"],
    [AC_MSG_ERROR([LLVM $rrc_llvm_version has no headers in $rrc_llvm_headers. $rrc_advice])])
  rrc_llvm_libraries=`"$LLVM_CONFIG" --libdir`
  rrc_llvm_link=`"$LLVM_CONFIG" --libs --system-libs | tr '\n' ' '`
  AC_SUBST([LLVM_CPPFLAGS], ["-isystem $rrc_llvm_headers"])
  for rrc_target in `"$LLVM_CONFIG" --targets-built`; do
    AS_CASE([$rrc_target],
      [X86|AArch64|RISCV|PowerPC], [LLVM_CPPFLAGS="$LLVM_CPPFLAGS -DHAVE_TARGET_$rrc_target"])
  done
  AC_SUBST([LLVM_LIBS], ["-L$rrc_llvm_libraries -Wl,-rpath,$rrc_llvm_libraries $rrc_llvm_link"])
  AC_ARG_ENABLE([static-llvm],
    [AS_HELP_STRING([--disable-static-llvm], [link LLVM's shared library: a small rrc that starts slower])])
  AS_IF([test "$enable_static_llvm" != no], [RRC_TRY_STATIC_LLVM])
])

# RRC_TRY_STATIC_LLVM: changes LLVM_LIBS to LLVM's archives, if they link. Loading and relocating the
# shared library takes a fifth of the time that a small program takes to compile. The C++ library
# comes from its archive too, where there is one.
AC_DEFUN([RRC_TRY_STATIC_LLVM], [
  AC_MSG_CHECKING([whether LLVM links statically])
  rrc_llvm_archives=`"$LLVM_CONFIG" --link-static --libs --system-libs \
    all-targets passes irreader analysis 2>/dev/null | tr '\n' ' '`
  rrc_saved_libs=$LIBS
  rrc_links=no
  for rrc_cxx in "-l:libstdc++.a -static-libgcc" -lstdc++; do
    rrc_llvm_static="-no-pie -Wl,--gc-sections,--as-needed -L$rrc_llvm_libraries $rrc_llvm_archives $rrc_cxx"
    LIBS="$rrc_llvm_static $rrc_saved_libs"
    AC_LINK_IFELSE([AC_LANG_CALL([], [LLVMContextCreate])],
      [rrc_links=yes; LLVM_LIBS=$rrc_llvm_static; break])
  done
  AC_MSG_RESULT([$rrc_links])
  LIBS=$rrc_saved_libs
])
