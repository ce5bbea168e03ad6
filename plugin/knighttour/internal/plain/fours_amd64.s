#include "textflag.h"

// SSE2 only, which every amd64 has.

// FILL repeats a 32-bit value across a register.
#define FILL(value, to) \
	MOVL   value, AX; \
	MOVL   AX, to;    \
	PSHUFD $0, to, to

// GAP adds to BX the bits in which the bytes after the number at SI are not the gap.
#define GAP \
	MOVL (SI)(R8*1), DX; \
	XORL R10, DX;        \
	ORL  DX, BX

// LOAD takes the next two numbers as eight digits each, with zeros leading.
#define LOAD(to) \
	MOVQ   (SI), to; \
	GAP;             \
	ADDQ   R9, SI;   \
	MOVHPS (SI), to; \
	GAP;             \
	ADDQ   R9, SI;   \
	PXOR   X8, to;   \
	PSLLQ  X7, to

// JOIN makes numbers of two digits out of single digits, and of those, numbers of four.
#define JOIN(digits) \
	PMULLW  X10, digits; \
	PSRLW   $8, digits;  \
	PMADDWL X11, digits

// func parseFours(text []byte, cells []int32, digits, stride int, gapBytes, gapMask uint32) (count int)
TEXT ·parseFours(SB), NOSPLIT, $0-80
	MOVQ text_base+0(FP), SI
	MOVQ cells_base+24(FP), DI
	MOVQ cells_len+32(FP), CX
	MOVQ digits+48(FP), R8
	MOVQ stride+56(FP), R9
	MOVL gapBytes+64(FP), R10
	MOVL gapMask+68(FP), R11
	MOVQ $8, AX
	SUBQ R8, AX
	SHLQ $3, AX
	MOVQ AX, X7 // the bits by which a number is short of eight digits
	FILL($0x30303030, X8) // '0'
	FILL($0x76767676, X9) // takes any byte above 9 to 0x80 or more
	FILL($0x0a010a01, X10) // 10<<8 + 1
	FILL($0x00010064, X11) // 100 and 1
	FILL($0x00012710, X12) // 10000 and 1
	ANDQ $~3, CX
	XORQ AX, AX

loop:
	CMPQ     AX, CX
	JGE      done
	XORL     BX, BX
	LOAD(X0)
	LOAD(X1)
	ANDL     R11, BX
	MOVO     X0, X2
	PMAXUB   X1, X2
	PADDUSB  X9, X2
	PMOVMSKB X2, DX // a bit for each byte that is no digit
	ORL      DX, BX
	JNZ      done
	JOIN(X0)
	JOIN(X1)
	PACKSSLW X1, X0
	PMADDWL  X12, X0
	MOVOU    X0, (DI)(AX*4)
	ADDQ     $4, AX
	JMP      loop

done:
	MOVQ AX, count+72(FP)
	RET
