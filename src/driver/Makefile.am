core_sources += \
	src/driver/registry.c \
	src/driver/registry.h

opt_sources += \
	src/driver/opt/expectations.c \
	src/driver/opt/expectations.h \
	src/driver/opt/main.c \
	src/driver/opt/options.c \
	src/driver/opt/options.h \
	src/driver/opt/reference.c \
	src/driver/opt/reference.h \
	src/driver/opt/watch.c \
	src/driver/opt/watch.h

compiler_sources += \
	src/driver/compiler/compilation.c \
	src/driver/compiler/compilation.h \
	src/driver/compiler/depfile.c \
	src/driver/compiler/depfile.h \
	src/driver/compiler/flags.c \
	src/driver/compiler/flags.h \
	src/driver/compiler/inputs.c \
	src/driver/compiler/inputs.h \
	src/driver/compiler/isolation.c \
	src/driver/compiler/isolation.h \
	src/driver/compiler/link.c \
	src/driver/compiler/link.h \
	src/driver/compiler/main.c \
	src/driver/compiler/messages.c \
	src/driver/compiler/messages.h \
	src/driver/compiler/options.c \
	src/driver/compiler/options.h \
	src/driver/compiler/process.c \
	src/driver/compiler/process.h \
	src/driver/compiler/steps.c \
	src/driver/trials/check.c \
	src/driver/trials/choices.c \
	src/driver/trials/choices.h \
	src/driver/trials/commands.h \
	src/driver/trials/compare.c \
	src/driver/trials/compare.h \
	src/driver/trials/harness.c \
	src/driver/trials/harness.h \
	src/driver/trials/rounding.c \
	src/driver/trials/rounding.h \
	src/driver/trials/search.c \
	src/driver/trials/search.h \
	src/driver/trials/trial.c \
	src/driver/trials/trial.h \
	src/driver/trials/tune.c

shared_driver_sources += \
	src/driver/clock.h \
	src/driver/output.c \
	src/driver/output.h \
	src/driver/signals.c \
	src/driver/signals.h \
	src/driver/explain/explain.h \
	src/driver/explain/handles.c \
	src/driver/explain/page.c \
	src/driver/explain/pictures.c \
	src/driver/explain/pictures.h \
	src/driver/explain/record.c \
	src/driver/explain/replay.c \
	src/driver/explain/replay.h \
	src/driver/explain/text.c \
	src/driver/explain/trace.h \
	src/driver/explain/views.c \
	src/driver/explain/views.h
