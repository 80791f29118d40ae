//go:build !purego

#include "textflag.h"

// The twin of markSymbolsGo in symbols.go.

// STRIKE takes out of R10 the bit of each byte of Y0 and Y1 that is the one in SYMBOL.
#define STRIKE(SYMBOL) \
	VPCMPEQB  Y0, SYMBOL, Y4; \
	VPCMPEQB  Y1, SYMBOL, Y5; \
	VPMOVMSKB Y4, AX;         \
	VPMOVMSKB Y5, BX;         \
	SHLQ      $32, BX;        \
	ORQ       BX, AX;         \
	NOTQ      AX;             \
	ANDQ      AX, R10

// func markSymbolsAVX2(ground []uint64, rest *[64]uint64, text *byte, stride int, inside uint64, wall, floor byte) (rows uint64)
TEXT ·markSymbolsAVX2(SB), NOSPLIT, $0-72
	MOVQ         ground_base+0(FP), DI
	MOVQ         ground_len+8(FP), CX
	MOVQ         rest+24(FP), R8
	MOVQ         stride+40(FP), DX
	MOVQ         inside+48(FP), R9
	MOVBLZX      wall+56(FP), AX
	MOVBLZX      floor+57(FP), BX
	VMOVD        AX, X2
	VMOVD        BX, X3
	VPBROADCASTB X2, Y2
	VPBROADCASTB X3, Y3
	XORL         R11, R11

	// The last row comes first, so that each is shifted into the result at its low end.
	LEAQ  -1(CX), SI
	IMULQ DX, SI
	ADDQ  text+32(FP), SI

row:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MOVQ    R9, R10
	STRIKE(Y2)
	MOVQ    R10, -8(DI)(CX*8)
	STRIKE(Y3)
	MOVQ    R10, -8(R8)(CX*8)
	NEGQ    R10               // carries unless it is 0
	ADCQ    R11, R11
	SUBQ    DX, SI
	DECQ    CX
	JGT     row

	MOVQ R11, rows+64(FP)
	VZEROUPPER
	RET
