//go:build !purego

// These need only SSE2. The low half of a vector has the even entries, and the high half the odd ones.

#include "textflag.h"

#define FOUR(pair, first) pair(first); pair(first+1); pair(first+2); pair(first+3)
#define SIXTEEN(pair, first) FOUR(pair, first); FOUR(pair, first+4); FOUR(pair, first+8); FOUR(pair, first+12)

#define PACK(pair) \
	MOVOU (16*(pair))(AX), X2; \
	POR X2, X1; \
	PSLLQ $(2*(pair)), X2; \
	POR X2, X0

TEXT ·packWord(SB), NOSPLIT, $0-24
	MOVQ row+0(FP), AX
	PXOR X0, X0
	PXOR X1, X1
	SIXTEEN(PACK, 0)
	SIXTEEN(PACK, 16)
	PSHUFD $0xee, X0, X2
	PADDQ X2, X2
	POR X2, X0
	MOVQ X0, word+8(FP)
	PSHUFD $0xee, X1, X2
	POR X2, X1
	MOVQ X1, all+16(FP)
	RET

#define UNPACK(pair) \
	MOVO X0, X2; \
	PAND X1, X2; \
	MOVOU X2, (16*(pair))(AX); \
	PSRLQ $2, X0

TEXT ·unpackWord(SB), NOSPLIT, $0-16
	MOVQ row+0(FP), AX
	MOVQ word+8(FP), X0
	MOVO X0, X2
	PSRLQ $1, X2
	PUNPCKLQDQ X2, X0
	PCMPEQL X1, X1
	PSRLQ $63, X1
	SIXTEEN(UNPACK, 0)
	SIXTEEN(UNPACK, 16)
	RET
