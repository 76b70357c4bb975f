#!/bin/sh
# Prints a header that holds the given files. For page.css it defines EMBEDDED_PAGE_CSS as the
# file's bytes and a NUL, to initialize an array of unsigned char.
set -e
for file; do
  test -r "$file"
  printf '#define EMBEDDED_%s \\\n' "$(basename "$file" | LC_ALL=C tr 'a-z.' 'A-Z_')"
  od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g; s/$/ \\/'
  echo 0
done
