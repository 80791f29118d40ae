//go:build !purego

#include "textflag.h"

// The twin of markSymbolsGo in symbols.go.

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

// func markSymbolsAVX2(rows []markedRow, text *byte, stride int, wall, floor byte)
TEXT ·markSymbolsAVX2(SB), NOSPLIT, $0-42
	MOVQ         rows_base+0(FP), DI
	MOVQ         rows_len+8(FP), CX
	MOVQ         text+24(FP), SI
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
