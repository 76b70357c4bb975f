core_sources += \
	%D%/calls.c \
	%D%/emitter.c \
	%D%/emitter.h \
	%D%/formulas.c \
	%D%/prelude.h \
	%D%/statements.c \
	%D%/values.c \
	%D%/writer.h

embedded_files += $(srcdir)/%D%/prelude.h
