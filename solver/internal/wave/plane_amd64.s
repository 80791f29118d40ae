//go:build !purego

#include "textflag.h"

// The twins of the loops in plane.go. Each takes eight words at a time, from
// the end of the other plane, which is not empty.

// COMBINE sets the plane at DI to OP of it and the one at SI, of CX words.
#define COMBINE(OP) \
block:                              \
	VMOVDQU -32(SI)(CX*8), Y0;      \
	VMOVDQU -64(SI)(CX*8), Y1;      \
	OP      -32(DI)(CX*8), Y0, Y0;  \
	OP      -64(DI)(CX*8), Y1, Y1;  \
	VMOVDQU Y0, -32(DI)(CX*8);      \
	VMOVDQU Y1, -64(DI)(CX*8);      \
	SUBQ    $8, CX;                 \
	JGT     block;                  \
	VZEROUPPER

// func addAVX2(p, other *uint64, words int)
TEXT ·addAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), DI
	MOVQ other+8(FP), SI
	MOVQ words+16(FP), CX
	COMBINE(VPOR)
	RET

// func removeAVX2(p, other *uint64, words int)
TEXT ·removeAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), DI
	MOVQ other+8(FP), SI
	MOVQ words+16(FP), CX
	COMBINE(VPANDN)
	RET

// func toggleAVX2(p, other *uint64, words int)
TEXT ·toggleAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), DI
	MOVQ other+8(FP), SI
	MOVQ words+16(FP), CX
	COMBINE(VPXOR)
	RET
