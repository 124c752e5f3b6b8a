/* The program's version, and the revision of its pictures. */
#ifndef VX_BASE_VERSION_H
#define VX_BASE_VERSION_H

#define VX_VERSION "0.1.0"

/* A release that changes any pixel of any request raises this by one. */
#define VX_REVISION 2

#endif
