core_sources += \
	%D%/divisions.c \
	%D%/expand.c \
	%D%/expand.h \
	%D%/exponentials.c \
	%D%/formula.c \
	%D%/formula.h \
	%D%/functions.h \
	%D%/logarithms.c \
	%D%/polynomials.c \
	%D%/polynomials.h \
	%D%/trigonometry.c

EXTRA_DIST += %D%/fit.py
