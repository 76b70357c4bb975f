core_sources += \
	%D%/explain.h \
	%D%/handles.c \
	%D%/page.c \
	%D%/pictures.c \
	%D%/pictures.h \
	%D%/record.c \
	%D%/replay.c \
	%D%/replay.h \
	%D%/text.c \
	%D%/trace.h \
	%D%/views.c \
	%D%/views.h

embedded_files += \
	$(srcdir)/%D%/web/page.html \
	$(srcdir)/%D%/web/page.css \
	$(srcdir)/%D%/web/common.js \
	$(srcdir)/%D%/web/texts.js \
	$(srcdir)/%D%/web/story.js \
	$(srcdir)/%D%/web/payload.js \
	$(srcdir)/%D%/web/picture.js \
	$(srcdir)/%D%/web/stepping.js
