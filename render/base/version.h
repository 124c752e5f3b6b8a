/* The numbers of a release. */
#ifndef VX_BASE_VERSION_H
#define VX_BASE_VERSION_H

#define VX_VERSION "0.1.0"

/* Rises whenever a release changes any pixel of any request. */
#define VX_REVISION 2

#endif
