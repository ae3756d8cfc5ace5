package offheap

import "unsafe"

// Address is a place in memory that is only ever prefetched, never read.
type Address uintptr

// AddressOf returns where a value is.
func AddressOf[T any](value *T) Address { return Address(unsafe.Pointer(value)) }
