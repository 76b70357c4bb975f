core_sources += \
	%D%/accesses.c \
	%D%/accesses.h \
	%D%/alias.c \
	%D%/alias.h \
	%D%/alignment.c \
	%D%/alignment.h \
	%D%/footprint.c \
	%D%/footprint.h \
	%D%/hazards.c \
	%D%/hazards.h \
	%D%/lifetimes.c \
	%D%/lifetimes.h \
	%D%/releases.c \
	%D%/releases.h \
	%D%/stack_use.c \
	%D%/stack_use.h
