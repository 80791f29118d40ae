//go:build !purego

#include "textflag.h"

// The twin of relaxGo in ways.go. A row is eight vectors: the high half of a key
// set picks the vector, and the low half the lane.

#define EACH(M) M(Y0, 0); M(Y1, 1); M(Y2, 2); M(Y3, 3); M(Y4, 4); M(Y5, 5); M(Y6, 6); M(Y7, 7)

// PASS loads a vector of the ways past the landmark. AX and BX have the keys that
// it does not give and those that it needs, and Y8 has the lanes to take.
#define PASS(V, I) \
	MOVL   AX, CX;       \
	ANDL   $(I*8), CX;   \
	ORL    BX, CX;       \
	VPERMD (SI)(CX*4), Y8, V

// EXTEND adds the leg in Y8 to a vector, and notes in Y9 if that is shorter.
#define EXTEND(V, I) \
	VMOVDQU (I*32)(SI), Y10; \
	VPADDD  V, Y8, Y11;      \
	VPMINSD Y10, Y11, Y11;   \
	VMOVDQU Y11, (I*32)(SI); \
	VPXOR   Y10, Y11, Y11;   \
	VPOR    Y11, Y9, Y9

// func relaxAVX2(t *wayTable, from int, gives, needs, to uint64, legs *row) (changed uint64)
TEXT ·relaxAVX2(SB), NOSPLIT, $0-56
	MOVQ t+0(FP), DI
	MOVQ from+8(FP), SI
	SHLQ $8, SI
	ADDQ DI, SI
	MOVQ gives+16(FP), AX
	NOTQ AX
	MOVQ needs+24(FP), BX

	MOVQ         $0x0706050403020100, CX
	VMOVQ        CX, X8
	VMOVD        AX, X9
	VMOVD        BX, X10
	VPBROADCASTB X9, X9
	VPBROADCASTB X10, X10
	VPAND        X9, X8, X8
	VPOR         X10, X8, X8
	VPMOVZXBD    X8, Y8
	ANDL         $56, BX
	EACH(PASS)

	MOVQ to+32(FP), DX
	MOVQ legs+40(FP), R8
	XORL AX, AX

leg:
	TZCNTQ       DX, CX
	VPBROADCASTD (R8)(CX*4), Y8
	MOVQ         CX, SI
	SHLQ         $8, SI
	ADDQ         DI, SI
	VPXOR        Y9, Y9, Y9
	EACH(EXTEND)
	XORL         BX, BX
	VPTEST       Y9, Y9
	SETNE        BX
	SHLQ         CX, BX
	ORQ          BX, AX
	LEAQ         -1(DX), BX
	ANDQ         BX, DX
	JNZ          leg

	MOVQ AX, changed+48(FP)
	VZEROUPPER
	RET
