//go:build !purego

#include "textflag.h"

TEXT ·PrefetchAll(SB), NOSPLIT, $0-32
	MOVQ addresses_base+0(FP), AX
	MOVQ addresses_len+8(FP), CX
	MOVQ size+24(FP), BX
	TESTQ CX, CX
	JZ done
next:
	MOVQ (AX), DX
	PREFETCHT0 (DX)
	PREFETCHT0 -1(DX)(BX*1)
	ADDQ $8, AX
	DECQ CX
	JNZ next
done:
	RET
