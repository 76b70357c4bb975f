core_sources += \
	%D%/convolution.c \
	%D%/kinds.h \
	%D%/lookups.c \
	%D%/movement.c \
	%D%/pad_patterns.c \
	%D%/products.c \
	%D%/products.h \
	%D%/space.c \
	%D%/space.h \
	%D%/structured.c \
	%D%/vectorize.c \
	%D%/vectorize.h
