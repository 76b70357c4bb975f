compiler_sources += \
	src/lower/c_emitter/calls.c \
	src/lower/c_emitter/emitter.c \
	src/lower/c_emitter/emitter.h \
	src/lower/c_emitter/formulas.c \
	src/lower/c_emitter/prelude.h \
	src/lower/c_emitter/statements.c \
	src/lower/c_emitter/values.c \
	src/lower/c_emitter/writer.h
