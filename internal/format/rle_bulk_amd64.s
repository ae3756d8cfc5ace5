//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each of 64 bytes is given up to 8 cells: one for a tag, and for the digit d the
// other d-1 of its run. PEXT then closes the gaps, 8 bytes at a time.
//
//	text    3    b    o    2    o    \n
//	keep    11   1    1    1    1    0
//	live    00   00   ff   ff   ff   00

// What to keep for each digit, from 1.
DATA keepOfDigit<>+0(SB)/8, $0x7f3f1f0f07030100
DATA keepOfDigit<>+8(SB)/8, $0xff
GLOBL keepOfDigit<>(SB), RODATA|NOPTR, $16

#define SPLAT(value, vector) \
	MOVL value, AX; \
	VPBROADCASTB AX, vector

// APPEND adds the cells of 8 bytes. DX counts the bits so far, and BX holds
// those of the last byte begun.
#define APPEND(offset) \
	MOVQ offset(SP), AX; \
	MOVQ (64+offset)(SP), R10; \
	PEXTQ AX, R10, R10; \
	POPCNTQ AX, AX; \
	MOVL DX, CX; \
	ANDL $7, CX; \
	SHLXQ CX, R10, R10; \
	ORQ R10, BX; \
	MOVL DX, R10; \
	SHRL $3, R10; \
	MOVQ BX, (DI)(R10*1); \
	ADDL AX, DX; \
	ADDL AX, CX; \
	ANDL $56, CX; \
	SHRXQ CX, BX, BX

// func packAVX512(text []byte, out *packed, start int) (used, end int)
TEXT ·packAVX512(SB), NOSPLIT, $128-56
	MOVQ text_base+0(FP), SI
	MOVQ text_len+8(FP), R8
	MOVQ out+24(FP), DI
	MOVQ start+32(FP), DX
	XORL BX, BX
	XORL R9, R9 // used
	SPLAT($'b', Z1)
	SPLAT($'o', Z2)
	SPLAT($'\n', Z3)
	SPLAT($'1', Z4)
	SPLAT($9, Z5)
	SPLAT($1, Z6)
	VBROADCASTI32X4 keepOfDigit<>(SB), Z7

step:
	LEAQ 64(R9), AX
	CMPQ AX, R8
	JGE  done
	CMPQ DX, $const_packedRoom
	JGE  done

	VMOVDQU8 1(SI)(R9*1), Z0
	VPCMPEQB Z1, Z0, K1
	VPCMPEQB Z2, Z0, K2 // o
	KORQ     K1, K2, K1 // tags
	VPCMPEQB Z3, Z0, K3
	VPSUBB   Z4, Z0, Z0
	VPCMPUB  $1, Z5, Z0, K4
	KSHIFTRQ $1, K1, K5
	KANDQ    K5, K4, K4 // digits before a tag
	KORQ     K1, K3, K3
	KORQ     K4, K3, K3
	KMOVQ    K3, AX
	NOTQ     AX
	TZCNTQ   AX, R11    // how many bytes are understood
	ADDQ     R11, R9
	MOVQ     $-1, AX
	BZHIQ    R11, AX, AX
	KMOVQ    AX, K3

	VPSHUFB.Z  Z0, Z7, K4, Z0
	VMOVDQU8   Z6, K1, Z0
	VMOVDQU8.Z Z0, K3, Z0
	VMOVDQU64  Z0, (SP)   // keep
	KSHIFTRQ   $1, K2, K5
	KANDQ      K4, K5, K5
	KORQ       K5, K2, K2
	VPMOVM2B   K2, Z0
	VMOVDQU64  Z0, 64(SP) // live

	APPEND(0)
	APPEND(8)
	APPEND(16)
	APPEND(24)
	APPEND(32)
	APPEND(40)
	APPEND(48)
	APPEND(56)

	// A digit in the last byte only waits to see its tag.
	CMPQ R11, $63
	JGE  step

done:
	VZEROUPPER
	MOVQ R9, used+40(FP)
	MOVQ DX, end+48(FP)
	RET
