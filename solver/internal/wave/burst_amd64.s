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

// func burstAVX2(front, unvisited, phase, marks *uint64, blocks []int32, outline *uint8, flip, across int, upper uint64, now, end, stamps int) (time int, hit bool, occupied int)
TEXT ·burstAVX2(SB), NOSPLIT, $0-136
	MOVQ         flip+64(FP), R13
	SHLQ         $3, R13
	MOVQ         front+0(FP), SI
	LEAQ         (SI)(R13*1), DI
	MOVQ         unvisited+8(FP), R8
	MOVQ         phase+16(FP), R9
	MOVQ         marks+24(FP), R10
	MOVQ         blocks_base+32(FP), DX
	MOVQ         blocks_len+40(FP), CX
	LEAQ         (DX)(CX*4), DX
	MOVQ         now+88(FP), AX
	VPBROADCASTQ upper+80(FP), Y14
	VPCMPEQB     Y12, Y12, Y12
	VPXOR        Y13, Y13, Y13

step:
	INCQ  AX
	ADDQ  R13, R8
	ADDQ  R13, R9
	ADDQ  R13, R10
	MOVQ  across+72(FP), BX
	LEAQ  (SI)(BX*8), R12
	NEGQ  BX
	LEAQ  (SI)(BX*8), R11
	VPXOR Y12, Y14, Y15
	MOVQ  blocks_len+40(FP), CX
	NEGQ  CX
	TESTQ AX, stamps+104(FP)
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
	CMPQ    AX, end+96(FP)
	JLT     step

done:
	MOVQ   AX, time+112(FP)
	VPTEST Y13, Y13
	SETNE  hit+120(FP)

	MOVQ  outline+56(FP), R8
	MOVQ  blocks_base+32(FP), R10
	XORL  R9, R9
	MOVQ  blocks_len+40(FP), CX
	NEGQ  CX
	VPXOR Y0, Y0, Y0

outline:
	MOVL      (DX)(CX*4), BX
	VMOVDQU   Y0, (DI)(BX*8)
	VPCMPEQB  (SI)(BX*8), Y0, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	MOVL      AX, (R8)(BX*1)
	MOVL      BX, (R10)(R9*4)
	CMPL      AX, $1
	SBBQ      $-1, R9         // adds 1 unless the block is empty
	INCQ      CX
	JNZ       outline

	MOVQ R9, occupied+128(FP)
	VZEROUPPER
	RET

// AROUND joins the outlines of 32 tiles of a strip with those above and below.
#define AROUND(STRIP, Y) \
	VMOVDQU (STRIP)(BX*1), Y;      \
	VPOR    -1(STRIP)(BX*1), Y, Y; \
	VPOR    1(STRIP)(BX*1), Y, Y

// func listBlocksAVX2(blocks *int32, outline *uint8, tile, end, across int, places *[256][8]uint8) (n int)
TEXT ·listBlocksAVX2(SB), NOSPLIT, $0-56
	MOVQ         blocks+0(FP), DI
	MOVQ         outline+8(FP), SI
	MOVQ         tile+16(FP), BX
	MOVQ         end+24(FP), DX
	MOVQ         across+32(FP), AX
	MOVQ         places+40(FP), R8
	LEAQ         (SI)(AX*1), R12
	NEGQ         AX
	LEAQ         (SI)(AX*1), R11
	MOVL         $0x55, AX
	VMOVD        AX, X14
	VPBROADCASTB X14, Y14         // the left halves of a tile
	VPXOR        Y15, Y15, Y15
	XORL         CX, CX

eight:
	AROUND(SI, Y0)
	AROUND(R11, Y1)
	AROUND(R12, Y2)
	VPANDN       Y1, Y14, Y1
	VPAND        Y2, Y14, Y2
	VPOR         Y1, Y0, Y0
	VPOR         Y2, Y0, Y0
	VPCMPEQD     Y15, Y0, Y0
	VMOVMSKPS    Y0, AX
	VPMOVZXBD    (R8)(AX*8), Y0
	VMOVD        BX, X1
	VPBROADCASTD X1, Y1
	VPADDD       Y1, Y0, Y0
	VMOVDQU      Y0, (DI)(CX*4)
	XORL         $0xff, AX
	POPCNTL      AX, AX
	ADDQ         AX, CX
	ADDQ         $32, BX
	CMPQ         BX, DX
	JLT          eight

	MOVQ CX, n+48(FP)
	VZEROUPPER
	RET
