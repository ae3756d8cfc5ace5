//go:build !purego

package format

import "golang.org/x/sys/cpu"

func fastestPacker() packer {
	// The packer could be written for AVX2, but it relies on PEXT, which is very slow
	// on some CPUs that have AVX2 and not AVX-512.
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT {
		return packAVX512
	}
	return packPortably
}

//go:noescape
func packAVX512(text []byte, out *packed, start int) (used, end int)
