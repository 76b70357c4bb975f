core_sources += \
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
	src/dialect/scf/while_patterns.c
