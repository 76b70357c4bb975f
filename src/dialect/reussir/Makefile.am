core_sources += \
	src/dialect/reussir/builders.c \
	src/dialect/reussir/c_abi.h \
	src/dialect/reussir/layout.c \
	src/dialect/reussir/op_syntax.c \
	src/dialect/reussir/op_syntax.h \
	src/dialect/reussir/ops.def \
	src/dialect/reussir/reussir.c \
	src/dialect/reussir/reussir.h \
	src/dialect/reussir/type_syntax.c \
	src/dialect/reussir/types.c \
	src/dialect/reussir/types.h
