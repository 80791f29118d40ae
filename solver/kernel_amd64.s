//go:build !purego

#include "textflag.h"

// The twins of sweepGo in fold.go and differGo in parse.go.

// EACH applies a macro to the eight vectors of the front, and their offsets in a half.
#define EACH(M) M(Y0, 0); M(Y1, 32); M(Y2, 64); M(Y3, 96); M(Y4, 128); M(Y5, 160); M(Y6, 192); M(Y7, 224)

#define LOAD(F, OFFSET) VMOVDQU OFFSET(DI), F
#define SAVE(F, OFFSET) VMOVDQU F, OFFSET(DI)

// STEP moves one vector of the front. Y8 has the rows before it, from before
// they moved, and AFTER has the rows after it. Y10 gathers the marked cells.
#define STEP(F, AFTER, OFFSET) \
	VPOR    AFTER, Y8, Y11;             \
	VPADDQ  F, F, Y12;                  \
	VPSRLQ  $1, F, Y13;                 \
	VMOVDQA F, Y8;                      \
	VMOVDQU OFFSET(R8)(BX*1), Y14;      \
	VPOR    Y12, Y13, Y12;              \
	VPOR    Y11, Y12, Y12;              \
	VPAND   Y14, Y12, F;                \
	VPXOR   F, Y14, Y14;                \
	VMOVDQU Y14, OFFSET(R8)(BX*1);      \
	VPAND   OFFSET(R10)(BX*1), F, Y13;  \
	VPOR    Y13, Y10, Y10

// STAMP sets the phase of the front's cells. Y11 gathers them.
#define STAMP(F, OFFSET) \
	VPOR    OFFSET(R9)(BX*1), F, Y12; \
	VMOVDQU Y12, OFFSET(R9)(BX*1);    \
	VPOR    F, Y11, Y11

// MISSES sets the bit in DX of each word that has no marked cell.
#define MISSES(F, OFFSET) \
	VPAND     OFFSET(R10)(BX*1), F, Y12; \
	VPCMPEQQ  Y15, Y12, Y12;             \
	VMOVMSKPD Y12, SI;                   \
	SHLL      $(OFFSET/8), SI;           \
	ORL       SI, DX

// func sweepAVX2(front *half, unvisited, phase, marks *foldedPlane, color, now, end int) (time int, hits uint32, alive bool)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-69
	MOVQ  front+0(FP), DI
	MOVQ  unvisited+8(FP), R8
	MOVQ  phase+16(FP), R9
	MOVQ  marks+24(FP), R10
	MOVQ  now+40(FP), AX
	MOVQ  end+48(FP), CX
	MOVQ  color+32(FP), BX
	ADDQ  AX, BX
	ANDQ  $1, BX
	SHLQ  $8, BX             // the offset of the front's half
	XORL  DX, DX             // hits
	MOVB  $1, alive+68(FP)
	VPXOR Y15, Y15, Y15
	VPXOR Y10, Y10, Y10
	EACH(LOAD)

	PCALIGN $32

step:
	INCQ AX
	XORQ $256, BX

	// The rows before the first vector are those of the last, one lane along.
	// The rows after the last are those of the first, and the crease.
	VPERMQ   $0x93, Y7, Y8
	VPBLENDD $0x03, Y15, Y8, Y8
	VPERMQ   $0x39, Y0, Y9
	VPBLENDD $0xc0, Y7, Y9, Y9

	STEP(Y0, Y1, 0)
	STEP(Y1, Y2, 32)
	STEP(Y2, Y3, 64)
	STEP(Y3, Y4, 96)
	STEP(Y4, Y5, 128)
	STEP(Y5, Y6, 160)
	STEP(Y6, Y7, 192)
	STEP(Y7, Y9, 224)

	TESTQ  $2, AX
	JZ     stamped
	VPXOR  Y11, Y11, Y11
	EACH(STAMP)
	VPTEST Y11, Y11
	JZ     dead

stamped:
	VPTEST Y10, Y10
	JNZ    hit
	CMPQ   AX, CX
	JLT    step
	JMP    done

dead:
	MOVB $0, alive+68(FP)
	JMP  done

hit:
	EACH(MISSES)
	NOTL DX

done:
	EACH(SAVE)
	MOVQ AX, time+56(FP)
	MOVL DX, hits+64(FP)
	VZEROUPPER
	RET

// DIFFER sets OUT to a bit for each byte of Y0 and Y1 that is not the byte in AX.
#define DIFFER(OUT) \
	VMOVD        AX, X2;     \
	VPBROADCASTB X2, Y2;     \
	VPCMPEQB     Y0, Y2, Y3; \
	VPCMPEQB     Y1, Y2, Y4; \
	VPMOVMSKB    Y3, OUT;    \
	VPMOVMSKB    Y4, AX;     \
	SHLQ         $32, AX;    \
	ORQ          AX, OUT;    \
	NOTQ         OUT

// func differAVX2(cells *[64]byte, wall, floor byte) (notWall, notFloor uint64)
TEXT ·differAVX2(SB), NOSPLIT, $0-32
	MOVQ    cells+0(FP), SI
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MOVBLZX wall+8(FP), AX
	DIFFER(BX)
	MOVBLZX floor+9(FP), AX
	DIFFER(CX)
	MOVQ    BX, notWall+16(FP)
	MOVQ    CX, notFloor+24(FP)
	VZEROUPPER
	RET
