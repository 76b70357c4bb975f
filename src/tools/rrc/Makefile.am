compiler_sources += \
	%D%/commands.h \
	%D%/depfile.c \
	%D%/depfile.h \
	%D%/flags.c \
	%D%/flags.h \
	%D%/inputs.c \
	%D%/inputs.h \
	%D%/link.c \
	%D%/link.h \
	%D%/main.c \
	%D%/messages.c \
	%D%/messages.h \
	%D%/options.c \
	%D%/options.h \
	%D%/process.c \
	%D%/process.h
