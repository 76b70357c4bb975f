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
  AC_SUBST([LLVM_LIBS], ["-L$rrc_llvm_libraries -Wl,-rpath,$rrc_llvm_libraries $rrc_llvm_link"])
])
