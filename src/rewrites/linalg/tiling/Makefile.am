core_sources += \
	%D%/fuse_into.c \
	%D%/fuse_producers.c \
	%D%/fusion.h \
	%D%/nest.c \
	%D%/nest.h \
	%D%/pad.c \
	%D%/partition.c \
	%D%/partition.h \
	%D%/producer.c \
	%D%/producer.h \
	%D%/reduction.c \
	%D%/reduction.h \
	%D%/split.c \
	%D%/split.h \
	%D%/tile.c \
	%D%/tiling.h
