core_sources += \
	%D%/compute_at.c \
	%D%/coverage.c \
	%D%/detach.c \
	%D%/fuse.c \
	%D%/inline.c \
	%D%/repeating.c \
	%D%/sites.c \
	%D%/sites.h \
	%D%/stage.c \
	%D%/stage.h \
	%D%/stages.h \
	%D%/versions.c
