//go:build !unix

package circuit

func executable([]byte) *Code { return nil }
