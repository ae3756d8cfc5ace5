//go:build !purego

package format

import "golang.org/x/sys/cpu"

func fastestPacker() packer {
	// AVX2 would do, but some CPUs that have only that are very slow at PEXT.
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT {
		return packAVX512
	}
	return packPortably
}

//go:noescape
func packAVX512(text []byte, out *packed, start int) (used, end int)
