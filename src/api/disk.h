/* The operating system's files, for librrc and the programs. */
#ifndef RRC_API_DISK_H
#define RRC_API_DISK_H

#include "support/files.h"

/* Reading the path "-" reads standard input. */
extern const FileSystem disk_files;

#endif
