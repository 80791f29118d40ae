//go:build !purego

#include "textflag.h"

// The twins of the loops in scan.go.

// DIFFER stores a bit for each byte of Y0 and Y1 that is not the one in SYMBOL.
#define DIFFER(SYMBOL, OFFSET) \
	VPCMPEQB  Y0, SYMBOL, Y4; \
	VPCMPEQB  Y1, SYMBOL, Y5; \
	VPMOVMSKB Y4, AX;         \
	VPMOVMSKB Y5, BX;         \
	SHLQ      $32, BX;        \
	ORQ       BX, AX;         \
	NOTQ      AX;             \
	MOVQ      AX, OFFSET(DI)

// func sortRowsAVX2(rows []sortedRow, grid *byte, stride int, wall, floor byte)
TEXT ·sortRowsAVX2(SB), NOSPLIT, $0-42
	MOVQ         rows_base+0(FP), DI
	MOVQ         rows_len+8(FP), CX
	MOVQ         grid+24(FP), SI
	MOVQ         stride+32(FP), DX
	MOVBLZX      wall+40(FP), AX
	MOVBLZX      floor+41(FP), BX
	VMOVD        AX, X2
	VMOVD        BX, X3
	VPBROADCASTB X2, Y2
	VPBROADCASTB X3, Y3

row:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	DIFFER(Y2, 0)
	DIFFER(Y3, 8)
	ADDQ    DX, SI
	ADDQ    $16, DI
	DECQ    CX
	JGT     row
	VZEROUPPER
	RET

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
