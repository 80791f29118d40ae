//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of sweepTilesGo, four tiles at a time. A vector is 32 rows of one
// strip with a byte per row, so the rows above and below are loads one byte off.
//
// func sweepTilesAVX2(t *tiling, next, front, unvisited, phase, marks *uint64, stamp uint64) (alive, hit bool)
TEXT ·sweepTilesAVX2(SB), NOSPLIT, $0-58
	MOVQ t+0(FP), DX
	MOVQ next+8(FP), DI
	MOVQ front+16(FP), SI
	MOVQ unvisited+24(FP), R8
	MOVQ phase+32(FP), R9
	MOVQ marks+40(FP), R10
	MOVQ tiling_first(DX), AX
	MOVQ tiling_end(DX), CX
	MOVQ tiling_across(DX), BX
	LEAQ (SI)(BX*8), R12 // the strip to the right
	NEGQ BX
	LEAQ (SI)(BX*8), R11 // the strip to the left

	MOVQ         $0x8080808080808080, BX
	VMOVQ        BX, X8
	VPBROADCASTQ X8, Y8           // rightColumn
	VPBROADCASTQ stamp+48(FP), Y9
	VPXOR        Y10, Y10, Y10    // zero
	VPXOR        Y11, Y11, Y11    // entered
	VPXOR        Y12, Y12, Y12    // marked

	PCALIGN $32

loop:
	VMOVDQU (SI)(AX*8), Y0

	// Right: double each row, and add 1 where the row to its left ends in a cell.
	VPADDB   Y0, Y0, Y1
	VPCMPGTB (R11)(AX*8), Y10, Y2
	VPSUBB   Y2, Y1, Y1

	// Left: halve each row, under the first cell of the row to its right.
	VPSRLQ  $1, Y0, Y0
	VPANDN  Y0, Y8, Y0
	VMOVDQU (R12)(AX*8), Y2
	VPSLLQ  $7, Y2, Y2
	VPAND   Y8, Y2, Y2

	// Down and up.
	VPOR -1(SI)(AX*8), Y1, Y1
	VPOR 1(SI)(AX*8), Y0, Y0
	VPOR Y2, Y1, Y1
	VPOR Y1, Y0, Y0

	VMOVDQU (R8)(AX*8), Y3
	VPAND   Y3, Y0, Y0           // cells
	VMOVDQU Y0, (DI)(AX*8)
	VPXOR   Y0, Y3, Y3
	VMOVDQU Y3, (R8)(AX*8)
	VPAND   Y9, Y0, Y4
	VPOR    (R9)(AX*8), Y4, Y4
	VMOVDQU Y4, (R9)(AX*8)
	VPOR    Y0, Y11, Y11
	VPAND   (R10)(AX*8), Y0, Y0
	VPOR    Y0, Y12, Y12

	ADDQ $4, AX
	CMPQ AX, CX
	JLT  loop

	VPTEST Y11, Y11
	SETNE  alive+56(FP)
	VPTEST Y12, Y12
	SETNE  hit+57(FP)
	VZEROUPPER
	RET
