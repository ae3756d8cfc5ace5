//go:build !purego

#include "textflag.h"

TEXT ·PrefetchAll(SB), NOSPLIT, $0-32
	MOVD addresses_base+0(FP), R0
	MOVD addresses_len+8(FP), R1
	MOVD size+24(FP), R3
	SUB $1, R3
	CBZ R1, done
next:
	MOVD.P 8(R0), R2
	PRFM (R2), PLDL1KEEP
	ADD R3, R2
	PRFM (R2), PLDL1KEEP
	SUB $1, R1
	CBNZ R1, next
done:
	RET
