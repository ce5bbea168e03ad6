#include "textflag.h"

#define SYS_WRITE 1
#define SYS_CLONE 56
#define SYS_EXIT_GROUP 231
#define CALL_SIZE 56

// func cloneAndRun(cloneFlags uintptr, calls []call, failure *failedCall, errorFD uintptr) (result int)
TEXT ·cloneAndRun(SB), NOSPLIT|NOFRAME, $0-56
	MOVQ calls_base+8(FP), R12 // the next call
	MOVQ calls_len+16(FP), R13
	MOVQ failure+32(FP), BX
	MOVQ errorFD+40(FP), R15
	MOVQ cloneFlags+0(FP), DI
	XORL SI, SI                // no new stack
	MOVQ $SYS_CLONE, AX
	SYSCALL
	TESTQ AX, AX
	JZ    child
	MOVQ  AX, result+48(FP)
	RET

	// The stack is the parent's, so from here on nothing touches it.
child:
	CMPL 0(BX), R13 // failure.Index counts the calls that are done
	JEQ  exit
	MOVQ 0(R12), AX
	MOVQ 8(R12), DI
	MOVQ 16(R12), SI
	MOVQ 24(R12), DX
	MOVQ 32(R12), R10
	MOVQ 40(R12), R8
	MOVQ 48(R12), R9
	SYSCALL
	TESTQ AX, AX
	JS    failed
	ADDQ  $CALL_SIZE, R12
	INCL  0(BX)
	JMP   child

failed:
	NEGL AX
	MOVL AX, 4(BX) // failure.Errno
	MOVQ R15, DI
	MOVQ BX, SI
	MOVQ $8, DX
	MOVQ $SYS_WRITE, AX
	SYSCALL

exit:
	MOVQ $127, DI
	MOVQ $SYS_EXIT_GROUP, AX
	SYSCALL
	JMP  exit
