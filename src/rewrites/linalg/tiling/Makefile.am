core_sources += \
	%D%/nest.c \
	%D%/nest.h \
	%D%/pad.c \
	%D%/partition.c \
	%D%/partition.h \
	%D%/tile.c \
	%D%/tiling.h
