//go:build !purego

#include "textflag.h"

TEXT ·PrefetchAll(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), AX
	MOVQ addresses_len+8(FP), CX
	TESTQ CX, CX
	JZ done
next:
	MOVQ (AX), DX
	PREFETCHT0 (DX)
	ADDQ $8, AX
	DECQ CX
	JNZ next
done:
	RET
