core_sources += \
	%D%/fuse_into.c \
	%D%/fuse_producers.c \
	%D%/fusion.h \
	%D%/nest.c \
	%D%/nest.h \
	%D%/pad.c \
	%D%/partial_results.c \
	%D%/partial_results.h \
	%D%/partition.c \
	%D%/partition.h \
	%D%/producer.c \
	%D%/producer.h \
	%D%/reduction.h \
	%D%/split.c \
	%D%/split.h \
	%D%/split_reduction.c \
	%D%/tile.c \
	%D%/tile_reduction.c \
	%D%/tiling.h
