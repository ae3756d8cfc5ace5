//go:build !amd64 || purego

package format

func fastestPacker() packer { return packPortably }
