package engine

import "github.com/boundless-life/life/internal/budget"

// HashLife recurses once for each level of its tree. That takes little memory, unless
// the cells are 10^2000 apart or a jump is that many generations long.
const (
	// stackPerLevel is the goroutine's stack, the half that it leaves behind when it
	// doubles, and a frame. It was measured on a tree of 65,536 levels.
	stackPerLevel = 2400
	// freeLevels take 16 MB, which comes out of the margin of the process.
	freeLevels = 16 << 20 / stackPerLevel
)

// stack is the memory that is reserved for HashLife's recursion. It only grows.
type stack struct{ memory *budget.Budget }

// reserve makes room for so many levels in all.
func (s stack) reserve(levels int) error {
	more := int64(levels-freeLevels)*stackPerLevel - s.memory.Used()
	if more > 0 && s.memory.Reserve(more) != nil {
		return errTooFar
	}
	return nil
}
