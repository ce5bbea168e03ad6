#include "textflag.h"

// SSE2 only, which every amd64 has.

// LOOK marks in X1 the squares whose successors, in X0, lie so many columns into a row.
#define LOOK(row, columns) \
	MOVOU   (4*columns)(row)(AX*4), X2; \
	PCMPEQL X0, X2;                     \
	POR     X2, X1

// func linkedFours(row []int32, up2, up1, down1, down2 *int32) (passed int)
TEXT ·linkedFours(SB), NOSPLIT, $0-64
	MOVQ    row_base+0(FP), SI
	MOVQ    row_len+8(FP), CX
	MOVQ    up2+24(FP), R8
	MOVQ    up1+32(FP), R9
	MOVQ    down1+40(FP), R10
	MOVQ    down2+48(FP), R11
	ANDQ    $~3, CX
	XORQ    AX, AX
	PCMPEQL X6, X6
	PSRLL   $31, X6 // 1 in each lane
	MOVO    X6, X7
	PADDL   X6, X7  // 2 in each lane

loop:
	CMPQ     AX, CX
	JGE      done
	MOVOU    (SI)(AX*4), X0
	PADDL    X6, X0
	PXOR     X1, X1
	LOOK(R8, 1)
	LOOK(R8, 3)
	LOOK(R9, 0)
	LOOK(R9, 4)
	LOOK(R10, 0)
	LOOK(R10, 4)
	LOOK(R11, 1)
	LOOK(R11, 3)
	PCMPGTL  X7, X0 // the square cannot be the start
	PAND     X0, X1
	MOVMSKPS X1, DX
	CMPL     DX, $0b1111
	JNE      done
	ADDQ     $4, AX
	JMP      loop

done:
	MOVQ AX, passed+56(FP)
	RET
