//go:build !purego

#include "textflag.h"

// The twin of sweepGo in fold.go. The front stays in Y0 to Y7, so there is a
// copy of the loop for each number of vectors. The copies take these registers:
//
//	DI  the front          AX  the time           DX  the hits
//	R8  unvisited          CX  the end            R11 whether it is alive
//	R9  phase              BX  the offset of      Y10 the marked cells entered
//	R10 marks                  the front's colour Y15 zero

// EACHn applies a macro to n vectors, each with the next but one and with its number.
#define EACH1(M) M(Y0, Y2, 0)
#define EACH2(M) EACH1(M); M(Y1, Y3, 1)
#define EACH3(M) EACH2(M); M(Y2, Y4, 2)
#define EACH4(M) EACH3(M); M(Y3, Y5, 3)
#define EACH5(M) EACH4(M); M(Y4, Y6, 4)
#define EACH6(M) EACH5(M); M(Y5, Y7, 5)
#define EACH7(M) EACH6(M); M(Y6, Y8, 6)
#define EACH8(M) EACH7(M); M(Y7, Y9, 7)

#define LOAD(F, BEYOND, I) VMOVDQU (I*32)(DI), F
#define SAVE(F, BEYOND, I) VMOVDQU F, (I*32)(DI)

// STEP moves one vector of the front. Y11 has the rows before and after it,
// from before they moved, and is left with those of the next vector.
#define STEP(F, BEYOND, I) \
	VPADDQ  F, F, Y12;                   \
	VPSRLQ  $1, F, Y13;                  \
	VPOR    Y12, Y13, Y12;               \
	VPOR    Y11, Y12, Y12;               \
	VPOR    F, BEYOND, Y11;              \
	VPAND   (I*64)(R8)(BX*1), Y12, F;    \
	VPANDN  (I*64)(R8)(BX*1), Y12, Y12;  \
	VMOVDQU Y12, (I*64)(R8)(BX*1);       \
	VPAND   (I*64)(R10)(BX*1), F, Y13;   \
	VPOR    Y13, Y10, Y10

// STAMP sets the phase of the front's cells. Y11 gathers them.
#define STAMP(F, BEYOND, I) \
	VPOR    (I*64)(R9)(BX*1), F, Y12; \
	VMOVDQU Y12, (I*64)(R9)(BX*1);    \
	VPOR    F, Y11, Y11

// HITS sets the bit of each word that has a marked cell.
#define HITS(F, BEYOND, I) \
	VPAND     (I*64)(R10)(BX*1), F, Y12; \
	VPCMPEQQ  Y15, Y12, Y12;             \
	VMOVMSKPD Y12, SI;                   \
	XORL      $15, SI;                   \
	SHLL      $(I*4), SI;                \
	ORL       SI, DX

// The rows before the first vector are those of the last, one lane along. The
// rows after the last are those of the first, and the crease.
#define LOOP(EACH, LAST, AFTER) \
	EACH(LOAD);                        \
step:                                  \
	INCQ     AX;                       \
	XORQ     $32, BX;                  \
	VPERMQ   $0x93, LAST, Y11;         \
	VPBLENDD $0x03, Y15, Y11, Y11;     \
	VPERMQ   $0x39, Y0, AFTER;         \
	VPBLENDD $0xc0, LAST, AFTER, AFTER; \
	VPOR     Y1, Y11, Y11;             \
	EACH(STEP);                        \
	TESTQ    $2, AX;                   \
	JZ       stamped;                  \
	VPXOR    Y11, Y11, Y11;            \
	EACH(STAMP);                       \
	VPTEST   Y11, Y11;                 \
	SETNE    R11;                      \
	JZ       done;                     \
stamped:                               \
	VPTEST   Y10, Y10;                 \
	JNZ      hit;                      \
	CMPQ     AX, CX;                   \
	JLT      step;                     \
hit:                                   \
	EACH(HITS);                        \
done:                                  \
	EACH(SAVE);                        \
	RET

TEXT loop1<>(SB), NOSPLIT, $0; LOOP(EACH1, Y0, Y1)
TEXT loop2<>(SB), NOSPLIT, $0; LOOP(EACH2, Y1, Y2)
TEXT loop3<>(SB), NOSPLIT, $0; LOOP(EACH3, Y2, Y3)
TEXT loop4<>(SB), NOSPLIT, $0; LOOP(EACH4, Y3, Y4)
TEXT loop5<>(SB), NOSPLIT, $0; LOOP(EACH5, Y4, Y5)
TEXT loop6<>(SB), NOSPLIT, $0; LOOP(EACH6, Y5, Y6)
TEXT loop7<>(SB), NOSPLIT, $0; LOOP(EACH7, Y6, Y7)
TEXT loop8<>(SB), NOSPLIT, $0; LOOP(EACH8, Y7, Y8)

// A plane has eight words for each vector, so its length is an offset here.
DATA  loops<>+8(SB)/8, $loop1<>(SB)
DATA  loops<>+16(SB)/8, $loop2<>(SB)
DATA  loops<>+24(SB)/8, $loop3<>(SB)
DATA  loops<>+32(SB)/8, $loop4<>(SB)
DATA  loops<>+40(SB)/8, $loop5<>(SB)
DATA  loops<>+48(SB)/8, $loop6<>(SB)
DATA  loops<>+56(SB)/8, $loop7<>(SB)
DATA  loops<>+64(SB)/8, $loop8<>(SB)
GLOBL loops<>(SB), RODATA, $72

// func sweepAVX2(front *half, unvisited, phase, marks Plane, color, now, end int) (time int, hits uint32, alive bool)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-117
	MOVQ  front+0(FP), DI
	MOVQ  unvisited_base+8(FP), R8
	MOVQ  phase_base+32(FP), R9
	MOVQ  marks_base+56(FP), R10
	MOVQ  now+88(FP), AX
	MOVQ  end+96(FP), CX
	MOVQ  color+80(FP), BX
	ADDQ  AX, BX
	ANDQ  $1, BX
	SHLQ  $5, BX
	XORL  DX, DX
	MOVL  $1, R11
	VPXOR Y10, Y10, Y10
	VPXOR Y15, Y15, Y15

	LEAQ loops<>(SB), SI
	ADDQ unvisited_len+16(FP), SI
	MOVQ (SI), SI
	CALL SI

	MOVQ AX, time+104(FP)
	MOVL DX, hits+112(FP)
	MOVB R11, alive+116(FP)
	VZEROUPPER
	RET
