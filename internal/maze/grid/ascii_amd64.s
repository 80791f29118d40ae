//go:build !purego

#include "textflag.h"

// The twin of holdsAllGo in ascii.go.

// STRANGERS sets the bytes of Y4 where 32 bytes of text are not in the set. The
// low half of a byte picks an entry of the set, and the high half a bit of it.
// A byte that is not ASCII picks nothing.
#define STRANGERS(FROM) \
	VMOVDQU  (FROM), Y5; \
	VPSRLW   $4, Y5, Y6; \
	VPAND    Y2, Y6, Y6; \
	VPSHUFB  Y5, Y0, Y5; \
	VPSHUFB  Y6, Y1, Y6; \
	VPAND    Y5, Y6, Y5; \
	VPCMPEQB Y3, Y5, Y5; \
	VPOR     Y5, Y4, Y4

// func holdsAllAVX2(set *asciiSet, text string) bool
TEXT ·holdsAllAVX2(SB), NOSPLIT, $0-25
	MOVQ           set+0(FP), AX
	MOVQ           text_base+8(FP), SI
	MOVQ           text_len+16(FP), CX
	VBROADCASTI128 (AX), Y0
	MOVQ           $0x8040201008040201, AX
	VMOVQ          AX, X1
	VPBROADCASTQ   X1, Y1
	MOVL           $15, AX
	VMOVD          AX, X2
	VPBROADCASTB   X2, Y2
	VPXOR          Y3, Y3, Y3
	VPXOR          Y4, Y4, Y4
	LEAQ           -32(SI)(CX*1), DI

block:
	STRANGERS(SI)
	ADDQ $32, SI
	CMPQ SI, DI
	JLO  block
	STRANGERS(DI) // the last 32, of which some may have been seen

	VPTEST Y4, Y4
	SETEQ  ret+24(FP)
	VZEROUPPER
	RET
