core_sources += \
	%D%/builders.c \
	%D%/c_abi.h \
	%D%/exports.c \
	%D%/exports.h \
	%D%/interfaces.c \
	%D%/interfaces.h \
	%D%/layout.c \
	%D%/op_syntax.c \
	%D%/op_syntax.h \
	%D%/ops.def \
	%D%/reussir.c \
	%D%/reussir.h \
	%D%/type_syntax.c \
	%D%/types.c \
	%D%/types.h
