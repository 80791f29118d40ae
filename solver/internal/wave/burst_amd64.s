//go:build !purego

#include "textflag.h"

// The twin of stepPatches in step.go. A step reads the front from one colour of
// a plane and writes the next to the other, so the blocks may go in any order.
//
//	SI  the front              R8  unvisited     DX  the end of the blocks
//	R11 it, a strip left       R9  phase         CX  the block, counted up to 0
//	R12 it, a strip right      R10 marks         BX  its first tile
//	DI  the next front         AX  the time      R13 the offset to the other colour
//	Y13 the marked cells entered                 Y14, Y15 the upper and lower cells

// MOVE leaves in Y0 the cells of a block that the step enters.
#define MOVE \
	MOVL    (DX)(CX*4), BX;          \
	VMOVDQU (SI)(BX*8), Y0;          \
	VMOVDQU (R11)(BX*8), Y3;         \
	VMOVDQU (R12)(BX*8), Y4;         \
	VPAND   2(SI)(BX*8), Y14, Y5;    \
	VPAND   -2(SI)(BX*8), Y15, Y6;   \
	VMOVDQU (R8)(BX*8), Y7;          \
	VPADDW  Y0, Y0, Y1;              \
	VPSRLW  $1, Y0, Y2;              \
	VPSRLW  $15, Y3, Y3;             \
	VPSLLW  $15, Y4, Y4;             \
	VPOR    Y1, Y0, Y0;              \
	VPOR    Y3, Y2, Y2;              \
	VPOR    Y6, Y5, Y5;              \
	VPOR    Y4, Y0, Y0;              \
	VPOR    Y2, Y0, Y0;              \
	VPOR    Y5, Y0, Y0;              \
	VPAND   Y7, Y0, Y0;              \
	VMOVDQU Y0, (DI)(BX*8);          \
	VPXOR   Y0, Y7, Y7;              \
	VMOVDQU Y7, (R8)(BX*8);          \
	VPAND   (R10)(BX*8), Y0, Y1;     \
	VPOR    Y1, Y13, Y13

// func burstAVX2(front, unvisited, phase, marks *uint64, blocks []int32, flip, across int, upper uint64, now, end int) (time int, hit bool)
TEXT ·burstAVX2(SB), NOSPLIT, $0-105
	MOVQ         flip+56(FP), R13
	SHLQ         $3, R13
	MOVQ         front+0(FP), SI
	LEAQ         (SI)(R13*1), DI
	MOVQ         unvisited+8(FP), R8
	MOVQ         phase+16(FP), R9
	MOVQ         marks+24(FP), R10
	MOVQ         blocks_base+32(FP), DX
	MOVQ         blocks_len+40(FP), CX
	LEAQ         (DX)(CX*4), DX
	MOVQ         now+80(FP), AX
	VPBROADCASTQ upper+72(FP), Y14
	VPCMPEQB     Y12, Y12, Y12
	VPXOR        Y13, Y13, Y13

step:
	INCQ  AX
	ADDQ  R13, R8
	ADDQ  R13, R9
	ADDQ  R13, R10
	MOVQ  across+64(FP), BX
	LEAQ  (SI)(BX*8), R12
	NEGQ  BX
	LEAQ  (SI)(BX*8), R11
	VPXOR Y12, Y14, Y15
	MOVQ  blocks_len+40(FP), CX
	NEGQ  CX
	TESTQ $2, AX
	JNZ   stamp

block:
	MOVE
	INCQ CX
	JNZ  block
	JMP  moved

stamp:
	MOVE
	VPOR    (R9)(BX*8), Y0, Y0
	VMOVDQU Y0, (R9)(BX*8)
	INCQ    CX
	JNZ     stamp

moved:
	XCHGQ   SI, DI
	NEGQ    R13
	VMOVDQA Y15, Y14
	VPTEST  Y13, Y13
	JNZ     done
	CMPQ    AX, end+88(FP)
	JLT     step

done:
	MOVQ   AX, time+96(FP)
	VPTEST Y13, Y13
	SETNE  hit+104(FP)
	VZEROUPPER
	RET
