core_sources += \
	src/lower/descent/arith.c \
	src/lower/descent/cf.c \
	src/lower/descent/clamps.c \
	src/lower/descent/clamps.h \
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
	src/lower/descent/subscript_divisions.c \
	src/lower/descent/subscript_divisions.h \
	src/lower/descent/vector.c
