core_sources += \
	%D%/ast.h \
	%D%/exprs.c \
	%D%/habits.c \
	%D%/habits.h \
	%D%/items.c \
	%D%/lexer.c \
	%D%/lexer.h \
	%D%/operators.c \
	%D%/patterns.c \
	%D%/prints.c \
	%D%/references.c \
	%D%/site.c \
	%D%/site.h \
	%D%/syntax.c \
	%D%/syntax.h \
	%D%/types.c
