package circuit

import (
	"sync"
	"unsafe"

	"github.com/boundless-life/life/internal/rule"
)

// Code is a rule's gates in memory that can be run. That memory is given back when the
// Code is collected, so a caller must keep it alive while it runs.
type Code struct {
	text []byte
}

// Entry returns the address to call. x86.go has the convention.
func (c *Code) Entry() uintptr { return uintptr(unsafe.Pointer(&c.text[0])) }

// remembered is how many rules the cache holds: the few that one run asks for again and again.
const remembered = 16

var cache = struct {
	sync.Mutex
	codes map[rule.Rule]*Code
}{codes: map[rule.Rule]*Code{}}

// Compile returns the code for a rule's table. It returns nil if it finds no gates for
// the table, or if the system does not let a program make code.
func Compile(r rule.Rule) *Code {
	cache.Lock()
	defer cache.Unlock()
	code, ok := cache.codes[r]
	if ok {
		return code
	}
	if gates := find(r); gates != nil {
		if text := assemble(gates); text != nil {
			code = executable(text)
		}
	}
	if len(cache.codes) == remembered {
		clear(cache.codes)
	}
	cache.codes[r] = code
	return code
}
