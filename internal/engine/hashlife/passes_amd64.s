//go:build !purego && !race

// passes.go says what these functions do. They need only SSE2, which every amd64 CPU has.
// A CPU without TZCNT runs it as BSF, which gives the same for any number but 0.

#include "go_asm.h"
#include "textflag.h"

// BRANCH turns the id in a register into the address of its record. R8 has the chunks, and DX is lost.
#define BRANCH(r) \
	MOVL r, DX; \
	SHRL $const_branchChunkBits, DX; \
	ANDL $(const_branchChunk-1), r; \
	IMUL3Q $branch__size, r, r; \
	ADDQ (R8)(DX*8), r

// A record may lie across two cache lines.
#define PREFETCH_BRANCH(r) \
	PREFETCHT0 (r); \
	PREFETCHT0 (branch__size-1)(r)

TEXT ·findKnown(SB), NOSPLIT, $0-120
	MOVQ p+0(FP), DI
	MOVQ keys_len+72(FP), R13
	XORL R12, R12 // the keys missed
	TESTQ R13, R13
	JZ done

	MOVQ keys_base+64(FP), SI
	MOVQ buckets_base+8(FP), R8
	MOVQ buckets_len+16(FP), R9
	MOVQ $const_northFactor, R10
	MOVQ $const_southFactor, R11
	XORL CX, CX
	PCALIGN $32
probe:
	MOVQ (SI), AX
	MOVQ 8(SI), BX
	IMULQ R10, AX
	IMULQ R11, BX
	ADDQ BX, AX
	SHRQ $32, AX
	IMULQ R9, AX
	MOVL AX, (passes_probes+probe_tag)(DI)(CX*8) // with the bits of the number still in it
	SHRQ $32, AX
	SHLQ $4, AX
	ADDQ R8, AX
	PREFETCHT0 (AX)
	MOVQ AX, passes_addresses(DI)(CX*8)
	ADDQ $16, SI
	INCQ CX
	CMPQ CX, R13
	JB probe

	MOVQ branches_base+40(FP), R8
	MOVQ nodes_base+88(FP), R10
	MOVL numbers+32(FP), R9
	MOVQ R9, X2
	PSHUFD $0, X2, X2
	XORL CX, CX
	PCALIGN $32
guess:
	MOVQ passes_addresses(DI)(CX*8), BX
	MOVL (passes_probes+probe_tag)(DI)(CX*8), X0
	PSHUFD $0, X0, X0
	MOVOU (BX), X1
	PXOR X1, X0
	POR X2, X0
	PCMPEQL X2, X0 // the slots that have the tag
	MOVMSKPS X0, AX
	ORL $8, AX // If none has, the last slot serves. It is usually empty.
	TZCNTL AX, AX
	MOVL (BX)(AX*4), AX
	ANDL R9, AX
	MOVL AX, (R10)(CX*4)
	BRANCH(AX)
	PREFETCH_BRANCH(AX)
	MOVQ AX, passes_addresses(DI)(CX*8)
	INCQ CX
	CMPQ CX, R13
	JB guess

	MOVQ keys_base+64(FP), SI
	XORL CX, CX
	PCALIGN $32
confirm:
	MOVQ passes_addresses(DI)(CX*8), BX
	MOVOU branch_children(BX), X0
	MOVOU (SI), X1
	PCMPEQL X1, X0
	MOVMSKPS X0, AX
	MOVL CX, passes_missed(DI)(R12*4)
	CMPL AX, $15
	ADCQ $0, R12 // unless all four children are equal
	ADDQ $16, SI
	INCQ CX
	CMPQ CX, R13
	JB confirm
done:
	MOVQ R12, ret+112(FP)
	RET

TEXT ·lookUpResults(SB), NOSPLIT, $0-112
	MOVQ branches_base+0(FP), R8
	MOVQ nodes_base+24(FP), SI
	MOVQ nodes_len+32(FP), R13
	MOVQ results_base+48(FP), DI
	MOVL tag+72(FP), R9
	MOVQ missing_base+80(FP), R10
	XORL R12, R12 // the results missing
	XORL CX, CX
	TESTQ R13, R13
	JZ done
	PCALIGN $32
next:
	MOVL (SI)(CX*4), AX
	MOVL AX, BX
	BRANCH(AX)
	MOVQ branch_result(AX), AX
	MOVL AX, DX
	SHRQ $32, AX
	MOVL AX, (DI)(CX*4)
	MOVL CX, (R10)(R12*4)
	XORL R9, DX
	IMULQ BX, DX
	CMPQ DX, $1
	SBBQ $-1, R12 // adds 1 unless the tag is right or the node is empty
	INCQ CX
	CMPQ CX, R13
	JB next
done:
	MOVQ R12, ret+104(FP)
	RET

// CHILD takes child q of the record at BX. It stores the id at a place among the nine
// squares at R9, and the address among the four at DI.
#define CHILD(q, place) \
	MOVL (branch_children+4*q)(BX), AX; \
	MOVL AX, (4*place)(R9); \
	BRANCH(AX); \
	PREFETCH_BRANCH(AX); \
	MOVQ AX, (passes_addresses+8*q)(DI)

#define GRANDCHILDREN(q, to) \
	MOVQ (passes_addresses+8*q)(DI), AX; \
	MOVOU branch_children(AX), to

TEXT ·splitKeys(SB), NOSPLIT, $0-104
	MOVQ branches_base+8(FP), R8
	MOVQ batch_base+32(FP), SI
	MOVQ batch_len+40(FP), CX
	TESTQ CX, CX
	JZ done
	MOVQ p+0(FP), DI
	MOVQ nine_base+56(FP), R9
corners:
	MOVL (SI), BX
	BRANCH(BX)
	CHILD(0, 0)
	CHILD(1, 2)
	CHILD(2, 6)
	CHILD(3, 8)
	ADDQ $4, SI
	ADDQ $(4*8), DI
	ADDQ $(9*4), R9
	DECQ CX
	JNZ corners

	MOVQ p+0(FP), DI
	MOVQ batch_len+40(FP), CX
	MOVQ keys_base+80(FP), R9
between:
	GRANDCHILDREN(0, X0)
	GRANDCHILDREN(1, X1)
	GRANDCHILDREN(2, X2)
	GRANDCHILDREN(3, X3)
	MOVO X0, X4
	SHUFPS $0x8d, X1, X4 // nw[1], nw[3], ne[0], ne[2]
	PSHUFD $0xd8, X4, X4 // the north square
	MOVO X2, X5
	SHUFPS $0x8d, X3, X5
	PSHUFD $0xd8, X5, X5 // the south square
	MOVOU X4, (0*16)(R9)
	MOVOU X5, (4*16)(R9)
	// The squares of the middle row have the lower half of the one above, and the upper half of the one below.
	SHUFPD $1, X2, X0
	SHUFPD $1, X5, X4
	SHUFPD $1, X3, X1
	MOVOU X0, (1*16)(R9)
	MOVOU X4, (2*16)(R9)
	MOVOU X1, (3*16)(R9)
	ADDQ $(4*8), DI
	ADDQ $(5*16), R9
	DECQ CX
	JNZ between
done:
	RET
