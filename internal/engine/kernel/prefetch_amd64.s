//go:build !purego

#include "textflag.h"

// A cache line is eight rows, and a core six lines. DX points at a core.
#define AROUND(i) MOVQ (8*i)(AX), DX; ADDQ BX, DX
#define TOP PREFETCHT0 (DX)
#define BOTTOM PREFETCHT0 320(DX)
#define WHOLE TOP; PREFETCHT0 64(DX); PREFETCHT0 128(DX); PREFETCHT0 192(DX); PREFETCHT0 256(DX); BOTTOM

TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ around+0(FP), AX
	MOVQ read+8(FP), BX
	AROUND(0); BOTTOM
	AROUND(1); BOTTOM
	AROUND(2); BOTTOM
	AROUND(3); WHOLE
	AROUND(4); WHOLE
	AROUND(5); WHOLE
	AROUND(6); TOP
	AROUND(7); TOP
	AROUND(8); TOP
	MOVQ write+16(FP), BX
	AROUND(4); WHOLE
	RET
