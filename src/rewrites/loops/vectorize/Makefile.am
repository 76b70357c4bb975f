core_sources += \
	%D%/clamped.c \
	%D%/classify.c \
	%D%/divergence.c \
	%D%/dot_products.c \
	%D%/dot_products.h \
	%D%/lanes.c \
	%D%/lanes.h \
	%D%/ops.c \
	%D%/pivot.c \
	%D%/scalar_parts.c \
	%D%/stored_sums.c \
	%D%/stored_sums.h \
	%D%/terms.c \
	%D%/terms.h \
	%D%/values.c \
	%D%/vectorize.c \
	%D%/vectorize.h \
	%D%/vectorizer.h
