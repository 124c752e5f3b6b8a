/* Kernels are inner loops whose source is compiled once for every instruction set, with VX_ISA
 * naming it. The pipeline and the tracer each have a folder of them. */
#ifndef VX_BASE_ISA_H
#define VX_BASE_ISA_H

enum { VX_WIDEST_VECTOR = 16 }; /* the lanes of the widest instruction set */

#ifdef VX_ISA
#define VX_JOIN(name, isa) name##_##isa
#define VX_SUFFIXED(name, isa) VX_JOIN(name, isa)
/* Gives a function the name of this instruction set's copy. */
#define VX_KERNEL(name) VX_SUFFIXED(name, VX_ISA)
#endif

#endif
